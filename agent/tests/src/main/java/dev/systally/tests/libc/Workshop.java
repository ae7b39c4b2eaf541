package dev.systally.tests.libc;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.LockSupport;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;

/** A server with a route for each kind of call that only libc sees. It runs until its standard input ends. */
public final class Workshop {
    static final int STEPS = 12;

    private final ExecutorService helpers = Executors.newFixedThreadPool(2);
    private final Object ledger = new Object();
    private final RocksDB rocks = RocksDB.open("rocks");

    private Workshop() throws RocksDBException {}

    /** With the argument {@code virtual}, each request has a virtual thread. */
    public static void main(String[] args) throws Exception {
        System.setProperty("sun.net.httpserver.nodelay", "true");
        RocksDB.loadLibrary();
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.setExecutor(
                args.length == 0
                        ? Executors.newFixedThreadPool(6)
                        : (ExecutorService) Executors.class
                                .getMethod("newVirtualThreadPerTaskExecutor")
                                .invoke(null));
        new Workshop().addRoutes(server);
        server.start();
        System.out.println("open at http://127.0.0.1:" + server.getAddress().getPort() + "/");
        System.in.readAllBytes();
        System.exit(0);
    }

    private void addRoutes(HttpServer server) throws Exception {
        Connection orders = database("orders.db");
        Connection reports = database("reports.db");
        route(server, "/clean", () -> {});
        route(server, "/lock", this::takeTurns);
        route(server, "/sqlite", () -> insertOneByOne(orders));
        route(
                server,
                "/helped",
                () -> helpers.submit(() -> insertOneByOne(reports)).get());
        route(server, "/rocks", this::putOneByOne);
        if (Runtime.version().feature() >= 21) {
            ForeignFunction parent = new ForeignFunction("getppid");
            route(server, "/foreign", () -> {
                for (int i = 0; i < STEPS; i++) {
                    parent.call();
                    // A virtual thread may come back on another carrier, after others have had this one.
                    LockSupport.parkNanos(1000);
                }
            });
        }
    }

    private static Connection database(String file) throws SQLException {
        Connection database =
                DriverManager.getConnection("jdbc:sqlite:" + file + "?synchronous=off&journal_mode=memory");
        try (Statement statement = database.createStatement()) {
            statement.execute("create table items (name text)");
        }
        return database;
    }

    /** Each insert is a transaction, which locks the file and writes pages. */
    private static int insertOneByOne(Connection database) throws SQLException {
        int rows = 0;
        try (Statement statement = database.createStatement()) {
            for (int i = 0; i < STEPS; i++) {
                rows += statement.executeUpdate("insert into items values ('nail')");
            }
        }
        return rows;
    }

    /** Each put is one write to the log. */
    private void putOneByOne() throws RocksDBException {
        for (int i = 0; i < STEPS; i++) {
            rocks.put(("key" + i).getBytes(StandardCharsets.UTF_8), new byte[40]);
        }
    }

    private void takeTurns() {
        for (int i = 0; i < STEPS; i++) {
            synchronized (ledger) {
                // Busy for long enough that a rival stops spinning, and with no syscall of its own.
                long until = System.nanoTime() + 100_000;
                while (System.nanoTime() < until) {
                    Thread.onSpinWait();
                }
                ledger.notifyAll();
                awaitRival();
            }
        }
    }

    @SuppressWarnings("WaitNotInLoop") // Any wake-up will do.
    private void awaitRival() {
        try {
            ledger.wait(1);
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    private static void route(HttpServer server, String path, Work work) {
        server.createContext(path, exchange -> {
            try {
                work.run();
                answer(exchange, 200);
            } catch (Exception e) {
                e.printStackTrace();
                answer(exchange, 500);
            }
        });
    }

    private static void answer(HttpExchange exchange, int status) throws IOException {
        // JDK 11 drops a connection whose request has not been read by the time of its answer.
        exchange.getRequestBody().close();
        exchange.sendResponseHeaders(status, -1);
        exchange.close();
    }

    private interface Work {
        void run() throws Exception;
    }
}
