package dev.systally.tests.servers;

import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;

/** Runs a main class as a plugin that sees its own jars first, and then only classes of which the JDK has a file. */
public final class PluginHost extends URLClassLoader {
    private PluginHost(URL[] jars) {
        super(jars, getPlatformClassLoader());
    }

    /** The main class, then the plugin's class path. */
    public static void main(String[] args) throws Exception {
        URL[] jars = new URL[args.length - 1];
        for (int i = 1; i < args.length; i++) {
            jars[i - 1] = Path.of(args[i]).toUri().toURL();
        }
        ClassLoader plugin = new PluginHost(jars);
        Thread.currentThread().setContextClassLoader(plugin);
        plugin.loadClass(args[0]).getMethod("main", String[].class).invoke(null, (Object) new String[0]);
    }

    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        String file = name.replace('.', '/') + ".class";
        if (findResource(file) == null && getParent().getResource(file) != null) {
            return getParent().loadClass(name);
        }
        Class<?> loaded = findLoadedClass(name);
        return loaded == null ? findClass(name) : loaded;
    }
}
