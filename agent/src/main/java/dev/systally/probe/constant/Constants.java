package dev.systally.probe.constant;

import static dev.systally.weave.ConstantPool.shortAt;

import dev.systally.config.Environment;
import dev.systally.config.Option;
import dev.systally.config.Options;
import dev.systally.runtime.count.CodeOwner;
import dev.systally.runtime.count.HomePackages;
import dev.systally.runtime.label.Clients;
import dev.systally.runtime.label.FileNames;
import dev.systally.runtime.label.RouteNames;
import dev.systally.runtime.label.Surroundings;
import dev.systally.weave.ConstantPool;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.nio.charset.StandardCharsets;
import java.security.CodeSource;
import java.security.ProtectionDomain;
import java.util.StringTokenizer;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Reads each class of the application as it loads, so its words are known before its code runs. It changes none. A class
 * of the JDK or of a well-known library costs one look at its package.
 */
public final class Constants implements ClassFileTransformer {
    /** Generated classes can bring a new package each. */
    private static final int MOST_PACKAGES = 4096;

    private static final int UTF8 = 1;
    private static final int STRING = 8;

    private final Instrumentation instrumentation;
    private final ClassLoader ownLoader = Constants.class.getClassLoader();
    private final ConcurrentHashMap<String, Boolean> choosesNames = new ConcurrentHashMap<>();

    public Constants(Instrumentation instrumentation) {
        this.instrumentation = instrumentation;
    }

    /** {@code late} is whether the application has already been running. */
    public void install(boolean late) {
        Surroundings.offer(System.getProperties(), Environment.read());
        // Loads the class, which must not happen inside the transformer.
        new ClassText().take("");
        instrumentation.addTransformer(this, true);
        if (late) {
            Clients.hear();
            LoadedConstants.read(instrumentation, this);
        }
    }

    public void uninstall() {
        instrumentation.removeTransformer(this);
    }

    /** What an option spells must stay in the labels, which its patterns are held against. */
    public static void learnFrom(Options options) {
        for (String pattern : options.routesExclude()) {
            RouteNames.learnConstant(pattern);
        }
        String globs = options.text(Option.BATCH_INCLUDE) + '+' + options.text(Option.BATCH_EXCLUDE);
        for (StringTokenizer parts = new StringTokenizer(globs, "+: "); parts.hasMoreTokens(); ) {
            FileNames.learnConstant(parts.nextToken());
        }
    }

    /** The name may have dots or slashes. The first class of each package is shown to {@link HomePackages} too. */
    boolean isApplications(@Nullable ClassLoader loader, String name, @Nullable ProtectionDomain domain) {
        if (loader == null || loader == ownLoader) {
            return false;
        }
        String folder = name.substring(0, Math.max(name.lastIndexOf('/'), name.lastIndexOf('.')) + 1);
        Boolean known = choosesNames.get(folder);
        if (known == null) {
            known = CodeOwner.mayChooseNames(folder.replace('/', '.'));
            if (choosesNames.size() < MOST_PACKAGES) {
                choosesNames.put(folder, known);
                CodeSource source = known && domain != null ? domain.getCodeSource() : null;
                if (source != null && source.getLocation() != null) {
                    HomePackages.loaded(name.replace('/', '.'), source.getLocation());
                }
            }
        }
        return known;
    }

    @Override
    public byte @Nullable [] transform(
            @Nullable Module module,
            @Nullable ClassLoader loader,
            @Nullable String name,
            @Nullable Class<?> redefined,
            @Nullable ProtectionDomain domain,
            byte[] classFile) {
        if (name != null && isApplications(loader, name, domain)) {
            try {
                read(classFile);
            } catch (IndexOutOfBoundsException malformed) {
                // The JVM will say so.
            }
        }
        return null;
    }

    /** ASM would refuse a class file that is newer than itself. */
    static void read(byte[] classFile) {
        int[] starts = ConstantPool.starts(classFile);
        ClassText text = new ClassText();
        for (int i = 1; i < starts.length; i++) {
            int at = starts[i];
            if (classFile[at] == UTF8 && mayBePathOrType(classFile, at + 3, shortAt(classFile, at + 1))) {
                text.take(textAt(classFile, at));
            }
        }
        for (int i = 1; i < starts.length && text.wantsStrings(); i++) {
            if (classFile[starts[i]] == STRING) {
                text.takeString(textAt(classFile, starts[shortAt(classFile, starts[i] + 1)]));
            }
        }
    }

    /** Most of a pool is descriptors and the names of members, which need not become strings. */
    private static boolean mayBePathOrType(byte[] bytes, int start, int length) {
        if (length == 0 || bytes[start] == '(' || bytes[start + length - 1] == ';') {
            return false;
        }
        for (int i = start; i < start + length; i++) {
            if (bytes[i] == '/' || bytes[i] == '.') {
                return true;
            }
        }
        return false;
    }

    private static String textAt(byte[] classFile, int at) {
        int length = shortAt(classFile, at + 1);
        return length > ClassText.LONGEST ? "" : new String(classFile, at + 3, length, StandardCharsets.UTF_8);
    }
}
