package dev.systally.tests.soak;

import org.apache.catalina.LifecycleException;
import org.apache.catalina.startup.Tomcat;

/** Embedded Tomcat on a free loopback port, with a fixed number of threads. */
final class Server {
    private static final String THREADS = "6";

    private Server() {}

    static Tomcat create() {
        Tomcat tomcat = new Tomcat();
        tomcat.setSilent(true);
        tomcat.setBaseDir("tomcat");
        tomcat.setPort(0);
        tomcat.getConnector().setProperty("address", "127.0.0.1");
        tomcat.getConnector().setProperty("minSpareThreads", THREADS);
        tomcat.getConnector().setProperty("maxThreads", THREADS);
        return tomcat;
    }

    static void start(Tomcat tomcat) throws LifecycleException {
        tomcat.start();
        System.out.println("Serving http://127.0.0.1:" + tomcat.getConnector().getLocalPort() + "/");
    }
}
