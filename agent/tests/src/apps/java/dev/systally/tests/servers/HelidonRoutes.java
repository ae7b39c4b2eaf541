package dev.systally.tests.servers;

import io.helidon.webserver.WebServer;
import io.helidon.webserver.http.HttpRouting;
import io.helidon.webserver.http.HttpService;
import io.helidon.webserver.http.ServerRequest;
import io.helidon.webserver.websocket.WsRouting;
import io.helidon.websocket.WsListener;
import io.helidon.websocket.WsSession;
import java.io.OutputStream;
import java.util.logging.Level;
import java.util.logging.Logger;
import javax.net.ssl.SSLContext;

/** Helidon SE, with routes of its own and in services. */
public final class HelidonRoutes {
    private HelidonRoutes() {}

    public static void main(String[] args) throws Exception {
        Logger.getLogger("").setLevel(Level.OFF);
        SSLContext keys = Work.tls();
        WebServer server = WebServer.builder()
                .host(Work.HOST)
                .routing(HelidonRoutes::add)
                .addRouting(WsRouting.builder().endpoint("/chat", new Chat()))
                .putSocket(
                        "tls",
                        socket -> socket.host(Work.HOST)
                                .tls(tls -> tls.sslContext(keys))
                                .routing(HelidonRoutes::add))
                .build()
                .start();
        Work.ready(server.port(), server.port("tls"));
    }

    private static void add(HttpRouting.Builder routes) {
        HttpService notes = rules -> rules.get("/", (request, response) -> response.send(Work.note("all")))
                .get("/{name}", (request, response) -> response.send(Work.note(name(request))));
        routes.any((request, response) -> response.next())
                .get("/orders/{name}", (request, response) -> response.send(Work.order(name(request))))
                .register("/notes", notes)
                .register("/shelves/{shelf}", notes)
                .post(
                        "/uploads/{name}",
                        (request, response) ->
                                response.send(Work.upload(request.content().as(byte[].class))))
                .get("/streams/{name}", (request, response) -> {
                    try (OutputStream out = response.outputStream()) {
                        Work.stream(out);
                    }
                })
                .get("/downloads/{name}", (request, response) -> response.send(Work.download()))
                .get("/failures/{name}", (request, response) -> Work.fail())
                .get(
                        "/later/{name}",
                        (request, response) ->
                                response.send(Work.later(name(request)).join()));
    }

    private static String name(ServerRequest request) {
        return request.path().pathParameters().get("name");
    }

    private static final class Chat implements WsListener {
        @Override
        public void onMessage(WsSession session, String text, boolean last) {
            session.send(Work.chat(text), true);
        }
    }
}
