package dev.systally.probe.jdk;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.systally.weave.NativeTable;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.StringTokenizer;
import java.util.TreeSet;

/**
 * Finds the natives of this JDK that could touch a descriptor or a path and have no row. A cure would not see those
 * coming, so nothing may be held while there is one. It goes by the names that the JDK's libraries export, which takes
 * a hundredth of the time that reading its classes would.
 */
public final class NativeCensus {
    private static final String[] LIBRARIES = {"libjava.so", "libnio.so", "libnet.so", "libextnet.so"};
    private static final String SYMBOL = "\0Java_";

    /** The natives of other packages are the JVM's own business. */
    private static final String[] IO = {
        "java/io/",
        "java/net/",
        "java/nio/",
        "sun/nio/",
        "sun/net/",
        "jdk/net/",
        "jdk/nio/",
        "jdk/internal/io/",
        "java/lang/Process"
    };

    private final NativeTable table;
    private final Set<String> harmless = new HashSet<>();

    NativeCensus() throws IOException {
        table = NativeTable.beside(NativeCensus.class);
        try (InputStream in = NativeCensus.class.getResourceAsStream("harmless.txt")) {
            for (StringTokenizer lines = new StringTokenizer(new String(in.readAllBytes(), ISO_8859_1), "\n");
                    lines.hasMoreTokens(); ) {
                StringTokenizer words = new StringTokenizer(lines.nextToken());
                String owner = words.nextToken();
                while (!owner.startsWith("#") && words.hasMoreTokens()) {
                    harmless.add(owner + '.' + words.nextToken());
                }
            }
        }
    }

    /** Such as {@code sun.nio.ch.Net.send1}, in order. */
    public static List<String> unknownNatives() throws IOException {
        return new NativeCensus().unknownIn(new File(System.getProperty("java.home"), "lib"));
    }

    List<String> unknownIn(File folder) throws IOException {
        Set<String> unknown = new TreeSet<>();
        for (String name : LIBRARIES) {
            File library = new File(folder, name);
            // Only the last belongs to a module that a small runtime image may leave out.
            if (library.exists() || !name.equals(LIBRARIES[LIBRARIES.length - 1])) {
                try (InputStream in = new FileInputStream(library)) {
                    addUnknown(new String(in.readAllBytes(), ISO_8859_1), unknown);
                }
            }
        }
        return new ArrayList<>(unknown);
    }

    private void addUnknown(String library, Set<String> unknown) {
        for (int at = library.indexOf(SYMBOL); at >= 0; at = library.indexOf(SYMBOL, at + 1)) {
            String method = methodOf(library, at + SYMBOL.length());
            int last = method.lastIndexOf('/');
            if (last > 0 && doesIo(method) && !isKnown(method.substring(0, last), method.substring(last + 1))) {
                unknown.add(method.replace('/', '.'));
            }
        }
    }

    /** Undoes JNI's mangling. An overload's parameters follow two underscores, and a compiler's suffix a dot. */
    private static String methodOf(String library, int start) {
        int end = start;
        while (end < library.length()
                && (Character.isLetterOrDigit(library.charAt(end)) || library.charAt(end) == '_')
                && !library.startsWith("__", end)) {
            end++;
        }
        return library.substring(start, end)
                .replace("_00024", "$")
                .replace('_', '/')
                .replace("/1", "_");
    }

    private static boolean doesIo(String method) {
        for (String prefix : IO) {
            if (method.startsWith(prefix)) {
                return true;
            }
        }
        return false;
    }

    private boolean isKnown(String owner, String name) {
        return table.hasRow(owner, name)
                || harmless.contains(owner + '.' + name)
                || harmless.contains(owner + ".*")
                || harmless.contains("*." + name);
    }
}
