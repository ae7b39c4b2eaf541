package dev.systally.tests.budgets;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Collections;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Serves its own requests on virtual threads. Its arguments are the database, and the queries for each of three items. */
public final class Invoices {
    private static final int CLIENTS = 4;
    private static final int REQUESTS = 60;
    private static final int ITEMS = 3;

    private Invoices() {}

    public static void main(String[] args) throws Exception {
        BlockingQueue<Connection> pool = new ArrayBlockingQueue<>(2);
        while (pool.remainingCapacity() > 0) {
            pool.add(DriverManager.getConnection(args[0]));
        }
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.setExecutor((ExecutorService)
                Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null));
        server.createContext("/invoice", exchange -> serve(exchange, pool, Integer.parseInt(args[1])));
        server.start();
        URI uri = URI.create("http://127.0.0.1:" + server.getAddress().getPort() + "/invoice");
        Callable<Integer> request = () -> uri.toURL().openStream().readAllBytes().length;
        ExecutorService clients = Executors.newFixedThreadPool(CLIENTS);
        try {
            for (Future<Integer> answer : clients.invokeAll(Collections.nCopies(REQUESTS, request))) {
                answer.get();
            }
        } finally {
            clients.shutdown();
            server.stop(0);
        }
    }

    private static void serve(HttpExchange exchange, BlockingQueue<Connection> pool, int queries) throws IOException {
        try {
            Connection database = pool.take();
            try (Statement statement = database.createStatement()) {
                for (int i = 0; i < ITEMS * queries; i++) {
                    statement.execute("select 1");
                }
            } finally {
                pool.add(database);
            }
        } catch (SQLException | InterruptedException e) {
            throw new IOException(e);
        }
        byte[] invoice = new byte[100];
        Files.write(Path.of("last-invoice"), invoice);
        exchange.sendResponseHeaders(200, invoice.length);
        exchange.getResponseBody().write(invoice);
        exchange.close();
    }
}
