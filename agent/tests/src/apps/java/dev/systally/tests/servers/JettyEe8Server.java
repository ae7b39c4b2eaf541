package dev.systally.tests.servers;

import org.eclipse.jetty.ee8.servlet.ServletContextHandler;

/** Runs {@link Jersey} in Jetty 12's environment for javax applications, which is a layer over its handlers. */
public final class JettyEe8Server {
    private JettyEe8Server() {}

    public static void main(String[] args) throws Exception {
        ServletContextHandler context = new ServletContextHandler();
        context.addServletContainerInitializer(new Jersey());
        JettyConnectors.serve(context.get());
    }
}
