package dev.systally.tests.servers;

import org.eclipse.jetty.ee10.servlet.ServletContextHandler;
import org.eclipse.jetty.ee10.websocket.jakarta.server.config.JakartaWebSocketServletContainerInitializer;

/** Runs the servlet application named by its argument on Jetty. */
public final class JettyServer {
    private JettyServer() {}

    public static void main(String[] args) throws Exception {
        ServletContextHandler context = new ServletContextHandler();
        context.setContextPath(System.getProperty("work.context", "/"));
        JakartaWebSocketServletContainerInitializer.configure(
                context, (servlets, sockets) -> sockets.addEndpoint(Deployment.Chat.class));
        context.addServletContainerInitializer(Deployment.initializer(args[0]));
        JettyConnectors.serve(context);
    }
}
