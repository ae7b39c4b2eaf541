package dev.systally.tests.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;

/**
 * A service with a route that batching cures, one that it does not, and as many more as the argument says. The property
 * {@code memo} names the file of {@code /memo}. It ends when stdin does.
 */
public final class Office {
    private static volatile int lookups = 60;

    private Office() {}

    public static void main(String[] arguments) throws IOException {
        System.setProperty("sun.net.httpserver.nodelay", "true");
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        route(server, "/export", () -> write("export.csv", 200));
        // A file that is first opened before any client has come keeps its name in the report.
        String memo = System.getProperty("memo", "memo.txt");
        write(memo, 1);
        route(server, "/memo", () -> write(memo, 50));
        route(server, "/invoice", Office::invoice);
        route(server, "/gallery", Office::gallery);
        route(server, "/mend", () -> lookups = 0);
        for (int i = 0; i < Integer.parseInt(arguments[0]); i++) {
            int writes = i % 3;
            route(server, desk(i), () -> write("desk.txt", writes));
        }
        server.start();
        System.out.println("open at http://127.0.0.1:" + server.getAddress().getPort() + "/");
        try {
            System.in.transferTo(OutputStream.nullOutputStream());
        } finally {
            server.stop(0);
        }
    }

    /** In letters, since a number would be taken for an id. */
    public static String desk(int number) {
        return "/desks/z" + (char) ('g' + number / 20) + (char) ('g' + number % 20);
    }

    private static void route(HttpServer server, String path, Work work) {
        server.createContext(path, exchange -> {
            work.run();
            exchange.sendResponseHeaders(204, -1);
            exchange.close();
        });
    }

    private static void gallery() {
        for (int i = 0; i < lookups; i++) {
            new File("picture.png").exists();
        }
    }

    private static void invoice() throws IOException {
        heading();
        items();
    }

    private static void heading() throws IOException {
        write("invoice.txt", 50);
    }

    private static void items() throws IOException {
        write("invoice.txt", 150);
    }

    private static void write(String file, int lines) throws IOException {
        try (OutputStream out = new FileOutputStream(file)) {
            for (int i = 0; i < lines; i++) {
                out.write("one short line\n".getBytes(UTF_8));
            }
        }
    }

    private interface Work {
        void run() throws IOException;
    }
}
