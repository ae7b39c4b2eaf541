package dev.systally.launch;

import java.io.DataInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.lang.instrument.Instrumentation;
import java.net.MalformedURLException;
import java.net.URI;
import java.net.URL;
import java.security.AccessController;
import java.security.AllPermission;
import java.security.Permissions;
import java.security.PrivilegedExceptionAction;
import java.security.ProtectionDomain;
import java.util.Collections;
import java.util.Enumeration;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/**
 * Loads what is under private/ in the jar. Its parent is the platform loader, so the application's libraries and ours
 * never meet. It looks in the jar first, in case another agent has put a library of the same name on the boot path.
 */
public final class PrivateLoader extends ClassLoader implements Consumer<BiFunction<String, byte[], Class<?>>> {
    private static final String ROOT = "private/";

    static {
        registerAsParallelCapable();
    }

    private final File file;
    private final ZipFile jar;
    private final boolean runtimeIsInBootLoader;
    private final ClassLoader platform;
    private final ProtectionDomain domain;
    private volatile @Nullable BiFunction<String, byte[], Class<?>> definer;

    private PrivateLoader(ClassLoader platform, File file, boolean runtimeIsInBootLoader) throws IOException {
        super(platform);
        this.platform = platform;
        this.file = file;
        this.jar = new ZipFile(file);
        this.runtimeIsInBootLoader = runtimeIsInBootLoader;
        // With permissions of its own, a domain is beyond any policy that main may set.
        Permissions all = new Permissions();
        all.add(new AllPermission());
        domain = new ProtectionDomain(null, all);
    }

    static ClassLoader forCommands(File jar) throws IOException, ReflectiveOperationException {
        return new PrivateLoader(platformLoader(), jar, false);
    }

    /** Public because, under a SecurityManager, this class and the launcher have different loaders. */
    public static ClassLoader forAgent(File jar, Instrumentation instrumentation) throws Exception {
        if (PrivateLoader.class.getClassLoader() != null) {
            return new PrivateLoader(platformLoader(), jar, true);
        }
        // Only an agent has the JVM's own, so no other code can have a jar loaded with every permission.
        if (instrumentation.getClass().getClassLoader() != null) {
            throw new SecurityException("only the JVM may start the agent");
        }
        return AccessController.doPrivileged(new PrivilegedExceptionAction<ClassLoader>() {
            @Override
            public ClassLoader run() throws IOException, ReflectiveOperationException {
                return new PrivateLoader(platformLoader(), jar, true);
            }
        });
    }

    /** Java 8 has no method for this, and calling it by reflection starts up annotations and proxies, which is slow. */
    private static ClassLoader platformLoader() throws ReflectiveOperationException {
        ClassLoader parent = ClassLoader.getSystemClassLoader().getParent();
        return parent != null && parent.getClass().getName().endsWith("ClassLoaders$PlatformClassLoader")
                ? parent
                : (ClassLoader)
                        ClassLoader.class.getMethod("getPlatformClassLoader").invoke(null);
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        if (name.startsWith("java.")
                || (runtimeIsInBootLoader
                        && (name.startsWith("dev.systally.runtime.")
                                || name.startsWith("dev.systally.collector.term.")))) {
            return platform.loadClass(name);
        }
        ZipEntry entry = jar.getEntry(ROOT + name.replace('.', '/') + ".classdata");
        if (entry == null) {
            return platform.loadClass(name);
        }
        synchronized (getClassLoadingLock(name)) {
            Class<?> loaded = findLoadedClass(name);
            return loaded != null ? loaded : define(name, entry);
        }
    }

    private Class<?> define(String name, ZipEntry entry) throws ClassNotFoundException {
        byte[] bytes = new byte[(int) entry.getSize()];
        try (DataInputStream in = new DataInputStream(jar.getInputStream(entry))) {
            in.readFully(bytes);
        } catch (IOException e) {
            throw new ClassNotFoundException(name, e);
        }
        BiFunction<String, byte[], Class<?>> chosen = definer;
        return chosen == null ? defineClass(name, bytes, 0, bytes.length, domain) : chosen.apply(name, bytes);
    }

    /** Takes another way to define its classes from here on. */
    @Override
    public void accept(BiFunction<String, byte[], Class<?>> chosen) {
        definer = chosen;
    }

    @Override
    public @Nullable InputStream getResourceAsStream(String name) {
        ZipEntry entry = jar.getEntry(ROOT + name);
        try {
            return entry == null ? null : jar.getInputStream(entry);
        } catch (IOException e) {
            return null;
        }
    }

    @Override
    protected @Nullable URL findResource(String name) {
        try {
            return jar.getEntry(ROOT + name) == null
                    ? null
                    : URI.create("jar:" + file.toURI() + "!/" + ROOT + name).toURL();
        } catch (MalformedURLException e) {
            return null;
        }
    }

    @Override
    protected Enumeration<URL> findResources(String name) {
        URL found = findResource(name);
        return Collections.enumeration(found == null ? Collections.emptyList() : Collections.singletonList(found));
    }
}
