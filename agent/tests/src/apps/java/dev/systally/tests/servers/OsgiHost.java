package dev.systally.tests.servers;

import java.util.Map;
import java.util.ServiceLoader;
import org.osgi.framework.Bundle;
import org.osgi.framework.launch.Framework;
import org.osgi.framework.launch.FrameworkFactory;

/** Starts the OSGi framework that is on the class path, installs a bundle, and runs a main class of it. */
public final class OsgiHost {
    private OsgiHost() {}

    public static void main(String[] args) throws Exception {
        Framework framework = ServiceLoader.load(FrameworkFactory.class)
                .findFirst()
                .orElseThrow()
                .newFramework(Map.of("org.osgi.framework.storage", "bundles"));
        framework.start();
        Bundle bundle = framework.getBundleContext().installBundle(args[0]);
        bundle.start();
        Class<?> main = bundle.loadClass(args[1]);
        Thread.currentThread().setContextClassLoader(main.getClassLoader());
        main.getMethod("main", String[].class).invoke(null, (Object) new String[0]);
    }
}
