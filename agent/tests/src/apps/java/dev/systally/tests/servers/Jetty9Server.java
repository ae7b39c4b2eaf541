package dev.systally.tests.servers;

import org.eclipse.jetty.servlet.ServletContextHandler;
import org.eclipse.jetty.servlet.listener.ContainerInitializer;
import org.eclipse.jetty.websocket.jsr356.server.deploy.WebSocketServerContainerInitializer;

/** Runs the servlet application named by its argument on Jetty 9.4. */
public final class Jetty9Server {
    private Jetty9Server() {}

    public static void main(String[] args) throws Exception {
        ServletContextHandler context = new ServletContextHandler();
        WebSocketServerContainerInitializer.configure(
                context, (servlets, sockets) -> sockets.addEndpoint(Deployment.Chat.class));
        context.addEventListener(ContainerInitializer.asContextListener(Deployment.initializer(args[0])));
        JettyConnectors.serve(context);
    }
}
