package dev.systally.tests.servers;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.util.concurrent.Executors;

/** The JDK's own server: plain HTTP on a pool, and TLS on the dispatcher thread, which is the default. */
public final class JdkServer {
    private JdkServer() {}

    public static void main(String[] args) throws Exception {
        System.setProperty("sun.net.httpserver.nodelay", "true");
        HttpServer plain = HttpServer.create(new InetSocketAddress(Work.HOST, 0), 0);
        plain.setExecutor(Executors.newCachedThreadPool());
        HttpsServer tls = HttpsServer.create(new InetSocketAddress(Work.HOST, 0), 0);
        tls.setHttpsConfigurator(new HttpsConfigurator(Work.tls()));
        Work.ready(start(plain), start(tls));
    }

    private static int start(HttpServer server) {
        server.createContext("/orders", exchange -> send(exchange, Work.order(name(exchange))));
        server.createContext("/notes", exchange -> send(exchange, Work.note(name(exchange))));
        server.createContext(
                "/uploads",
                exchange -> send(exchange, Work.upload(exchange.getRequestBody().readAllBytes())));
        server.createContext("/streams", exchange -> {
            exchange.sendResponseHeaders(200, 0);
            Work.stream(exchange.getResponseBody());
            exchange.close();
        });
        server.createContext("/downloads", exchange -> send(exchange, Work.download()));
        server.createContext("/failures", exchange -> Work.fail());
        server.createContext("/later", exchange -> Work.later(name(exchange)).thenAccept(text -> send(exchange, text)));
        server.start();
        return server.getAddress().getPort();
    }

    private static String name(HttpExchange exchange) {
        String path = exchange.getRequestURI().getPath();
        return path.substring(path.lastIndexOf('/') + 1);
    }

    private static void send(HttpExchange exchange, String text) {
        try {
            send(exchange, text.getBytes(UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void send(HttpExchange exchange, byte[] body) throws IOException {
        exchange.sendResponseHeaders(200, body.length);
        try (OutputStream out = exchange.getResponseBody()) {
            out.write(body);
        }
    }
}
