package dev.systally.tests.launch;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.security.Permission;
import java.security.Policy;
import java.security.ProtectionDomain;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.logging.FileHandler;
import java.util.logging.Logger;

/**
 * A server under a SecurityManager, which main installs unless a flag has. Its route writes many small rows and logs a
 * line. It says whether it may read a file that its policy does not name.
 */
public final class Guarded {
    static final int ROWS = 500;
    static final int ROW_BYTES = 20;

    private Guarded() {}

    public static void main(String[] args) throws IOException {
        if (System.getSecurityManager() == null) {
            Policy standard = Policy.getPolicy();
            Policy.setPolicy(new Policy() {
                @Override
                public boolean implies(ProtectionDomain domain, Permission wanted) {
                    return domain.getCodeSource().getLocation() != null && standard.implies(domain, wanted);
                }
            });
            System.setSecurityManager(new SecurityManager());
            // The first class to load from here on is one that the JVM needs for checking the policy's use of a
            // package.
            new FileOutputStream("rows.csv").close();
        }
        Logger log = Logger.getLogger("rows");
        log.setUseParentHandlers(false);
        log.addHandler(new FileHandler("rows.log"));
        ExecutorService pool = Executors.newFixedThreadPool(2);
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/rows", exchange -> rows(exchange, log));
        server.setExecutor(pool);
        server.start();
        try {
            System.getSecurityManager().checkRead("/proc/self/io");
        } catch (SecurityException e) {
            System.out.println("guarded on port " + server.getAddress().getPort());
        }
        Greeter.awaitEndOfInput();
        server.stop(0);
        pool.shutdown();
    }

    private static void rows(HttpExchange exchange, Logger log) throws IOException {
        try (OutputStream out = new FileOutputStream("rows.csv", true)) {
            for (int i = 0; i < ROWS; i++) {
                out.write(new byte[ROW_BYTES]);
            }
        }
        log.info("wrote rows");
        exchange.sendResponseHeaders(204, -1);
        exchange.close();
    }
}
