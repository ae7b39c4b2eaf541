package dev.systally.tests.servers;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.function.Supplier;

/**
 * A server with three routes for each client: /NAME/loop, /NAME/five and /NAME/chain. Its arguments are the classes that
 * add the clients, and it prints {@code client NAME PORT} for each, with the port of the client's peer.
 */
public final class Asking {
    static final String HOST = "127.0.0.1";
    static final int CHAIN = 10;
    static final int REDIS = Integer.getInteger("redis.port", 0);
    static final int POSTGRES = Integer.getInteger("postgres.port", 0);

    private final HttpServer server = listen();
    private final Executor starter = Executors.newSingleThreadExecutor();

    /** The port of an HTTP/1.1 server that answers every path. */
    final int backend;

    interface Clients {
        void addTo(Asking asking) throws Exception;
    }

    interface Step {
        void run() throws Exception;
    }

    private Asking() throws IOException {
        HttpServer other = listen();
        serve(other, "/", () -> {});
        backend = other.getAddress().getPort();
    }

    public static void main(String[] args) throws Exception {
        // Or else, on two cores, the JDK's HttpClient starts a thread for each call, which is another finding.
        System.setProperty("java.util.concurrent.ForkJoinPool.common.parallelism", "2");
        System.setProperty("sun.net.httpserver.nodelay", "true");
        Asking asking = new Asking();
        for (String name : args) {
            ((Clients) Class.forName(name).getConstructor().newInstance()).addTo(asking);
        }
        System.out.println("ready " + asking.server.getAddress().getPort());
    }

    /** Adds a client that makes one exchange and waits for it. */
    void blocking(String name, int port, Step ask) {
        add(name, port, ask, () -> {
            for (int i = 0; i < CHAIN; i++) {
                ask.run();
            }
        });
    }

    /** Adds a client that begins one exchange. In its chain, each answer begins the next. */
    void staged(String name, int port, Supplier<CompletionStage<?>> ask) {
        add(name, port, () -> ask.get().toCompletableFuture().get(), () -> {
            CompletableFuture<Object> start = new CompletableFuture<>();
            CompletableFuture<?> last = start;
            for (int i = 0; i < CHAIN; i++) {
                last = last.thenCompose(answer -> ask.get());
            }
            // Begun on this thread, the turns whose answers came at once would have another call path than the rest.
            start.completeAsync(() -> "", starter);
            last.get();
        });
    }

    /** The chain makes {@link #CHAIN} exchanges. */
    void add(String name, int port, Step ask, Step chain) {
        serve(server, "/" + name + "/loop", () -> loop(ask));
        serve(server, "/" + name + "/five", () -> five(ask));
        serve(server, "/" + name + "/chain", chain);
        System.out.println("client " + name + " " + port);
    }

    /** Adds a route that asks for all that a loop does in one exchange. */
    void route(String path, Step step) {
        serve(server, path, step);
        System.out.println("route " + path);
    }

    private static void loop(Step ask) throws Exception {
        for (int i = 0; i < 8; i++) {
            ask.run();
        }
    }

    static void five(Step ask) throws Exception {
        ask.run();
        ask.run();
        ask.run();
        ask.run();
        ask.run();
    }

    private static HttpServer listen() throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress(HOST, 0), 0);
        server.setExecutor(Executors.newCachedThreadPool());
        server.start();
        return server;
    }

    private static void serve(HttpServer server, String path, Step step) {
        server.createContext(path, exchange -> {
            int status = 200;
            try {
                exchange.getRequestBody().readAllBytes();
                step.run();
            } catch (Exception e) {
                e.printStackTrace();
                status = 500;
            }
            exchange.sendResponseHeaders(status, 2);
            exchange.getResponseBody().write(new byte[] {'o', 'k'});
            exchange.close();
        });
    }
}
