package dev.systally.tests.servers;

import io.javalin.Javalin;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import org.eclipse.jetty.server.Connector;
import org.eclipse.jetty.server.NetworkConnector;

/** A Javalin application. */
public final class JavalinRoutes {
    private JavalinRoutes() {}

    public static void main(String[] args) {
        Javalin app = Javalin.create(config -> {
            config.http.maxRequestSize = 16L << 20;
            config.jetty.addConnector((server, http) -> JettyConnectors.plain(server));
            config.jetty.addConnector((server, http) -> JettyConnectors.tls(server));
            add(config.routes);
        });
        Connector[] connectors = app.start().jettyServer().server().getConnectors();
        Work.ready(port(connectors[0]), port(connectors[1]));
    }

    private static void add(RoutesConfig routes) {
        routes.before("/orders/{any}", context -> {});
        routes.get("/orders/{name}", context -> context.result(Work.order(name(context))));
        routes.get("/notes/{name}", context -> context.result(Work.note(name(context))));
        routes.post("/uploads/{name}", context -> context.result(Work.upload(context.bodyAsBytes())));
        routes.get("/streams/{name}", context -> Work.stream(context.res().getOutputStream()));
        routes.get("/downloads/{name}", context -> context.result(Work.download()));
        routes.get("/failures/{name}", context -> Work.fail());
        routes.get(
                "/later/{name}",
                context -> context.future(() -> Work.later(name(context)).thenAccept(context::result)));
        routes.ws("/chat", socket -> socket.onMessage(context -> context.send(Work.chat(context.message()))));
    }

    private static String name(Context context) {
        return context.pathParam("name");
    }

    private static int port(Connector connector) {
        return ((NetworkConnector) connector).getLocalPort();
    }
}
