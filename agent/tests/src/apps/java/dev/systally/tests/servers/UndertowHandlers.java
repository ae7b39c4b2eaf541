package dev.systally.tests.servers;

import io.undertow.Handlers;
import io.undertow.Undertow;
import io.undertow.UndertowOptions;
import io.undertow.server.HttpHandler;
import io.undertow.server.HttpServerExchange;
import io.undertow.server.handlers.BlockingHandler;
import io.undertow.util.SameThreadExecutor;
import io.undertow.websockets.core.AbstractReceiveListener;
import io.undertow.websockets.core.BufferedTextMessage;
import io.undertow.websockets.core.WebSocketChannel;
import io.undertow.websockets.core.WebSockets;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.logging.Level;
import java.util.logging.Logger;

/** Undertow without servlets: some routes stay on the I/O thread, and some go to a worker. */
public final class UndertowHandlers {
    private UndertowHandlers() {}

    public static void main(String[] args) throws Exception {
        serve(Handlers.routing()
                .get("/orders/{name}", new BlockingHandler(exchange -> send(exchange, Work.order(name(exchange)))))
                .get("/notes/{name}", exchange -> send(exchange, Work.note(name(exchange))))
                .post("/uploads/{name}", UndertowHandlers::upload)
                .get("/streams/{name}", new BlockingHandler(exchange -> Work.stream(exchange.getOutputStream())))
                .get(
                        "/downloads/{name}",
                        exchange -> exchange.getResponseSender().send(ByteBuffer.wrap(Work.download())))
                .get("/failures/{name}", exchange -> Work.fail())
                .get("/later/{name}", UndertowHandlers::later)
                .get("/chat", Handlers.websocket((exchange, channel) -> chat(channel))));
    }

    static void serve(HttpHandler root) throws Exception {
        Logger.getLogger("").setLevel(Level.OFF);
        Undertow server = Undertow.builder()
                .addHttpListener(0, Work.HOST)
                .addHttpsListener(0, Work.HOST, Work.tls())
                .setServerOption(UndertowOptions.ENABLE_HTTP2, true)
                .setServerOption(UndertowOptions.MAX_ENTITY_SIZE, 16L << 20)
                .setHandler(root)
                .build();
        server.start();
        Work.ready(port(server, 0), port(server, 1));
    }

    private static void upload(HttpServerExchange exchange) {
        exchange.getRequestReceiver().receiveFullBytes((same, body) -> send(exchange, Work.upload(body)));
    }

    private static void later(HttpServerExchange exchange) {
        String name = name(exchange);
        if (name.length() % 2 == 0) {
            exchange.dispatch(() -> send(exchange, Work.now(name)));
        } else {
            exchange.dispatch(
                    SameThreadExecutor.INSTANCE, () -> Work.later(name).thenAccept(text -> send(exchange, text)));
        }
    }

    private static void chat(WebSocketChannel channel) {
        channel.getReceiveSetter().set(new AbstractReceiveListener() {
            @Override
            protected void onFullTextMessage(WebSocketChannel same, BufferedTextMessage message) {
                WebSockets.sendText(Work.chat(message.getData()), channel, null);
            }
        });
        channel.resumeReceives();
    }

    private static int port(Undertow server, int listener) {
        return ((InetSocketAddress) server.getListenerInfo().get(listener).getAddress()).getPort();
    }

    private static String name(HttpServerExchange exchange) {
        return exchange.getQueryParameters().get("name").getFirst();
    }

    private static void send(HttpServerExchange exchange, String text) {
        exchange.getResponseSender().send(text);
    }
}
