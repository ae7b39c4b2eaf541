package dev.systally.tests.servers;

import io.micrometer.core.instrument.Metrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Deploys an application that has a bare registry and a Micrometer of its own, prints its page, and undeploys it. */
public final class Metered {
    private Metered() {}

    public static void main(String[] args) throws Exception {
        WeakReference<ClassLoader> loader = deployAndScrape();
        for (int i = 0; i < 100 && loader.get() != null; i++) {
            System.gc();
            Thread.sleep(50);
        }
        System.out.println("# The class loader is " + (loader.get() == null ? "collected" : "still there"));
    }

    private static WeakReference<ClassLoader> deployAndScrape() throws Exception {
        List<URL> classpath = new ArrayList<>();
        for (String entry : System.getProperty("java.class.path").split(":")) {
            classpath.add(Path.of(entry).toUri().toURL());
        }
        try (URLClassLoader loader =
                new URLClassLoader(classpath.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
            Supplier<?> application = (Supplier<?>) loader.loadClass(Metered.class.getName() + "$Application")
                    .getConstructor()
                    .newInstance();
            String page = "";
            // The last of the metrics is the last to be registered.
            while (!page.contains("systally_build_info")) {
                page = (String) application.get();
            }
            System.out.print(application.get());
            return new WeakReference<>(loader);
        }
    }

    public static final class Application implements Supplier<String> {
        private static final ThreadLocal<Object> LAST_LISTENER = new ThreadLocal<>();

        private final PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);

        public Application() {
            Metrics.globalRegistry.config().commonTags("application", "bare");
            Metrics.addRegistry(registry);
            // As a logger does, it leaves something of its own on whichever thread adds a meter.
            Thread main = Thread.currentThread();
            registry.config().onMeterAdded(meter -> LAST_LISTENER.set(Thread.currentThread() == main ? null : this));
        }

        @Override
        public String get() {
            return registry.scrape();
        }
    }
}
