package dev.systally.tests.endpoint;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;

/**
 * A service with no framework that puts what its clients send into the names of files: {@code Club FOLDER BASE}. To a path
 * that it does not know it answers with the status in the query.
 */
public final class Club {
    private final Path folder;
    private final BlockingQueue<String> visitors = new LinkedBlockingQueue<>();

    private Club(Path folder) {
        this.folder = folder;
    }

    public static void main(String[] arguments) throws IOException, InterruptedException {
        System.setProperty("sun.net.httpserver.nodelay", "true");
        Club club = new Club(Path.of(arguments[0]));
        club.loadMembers();
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", club::handle);
        server.createContext("/" + arguments[1], exchange -> reply(exchange, 204));
        server.start();
        System.out.println("port " + server.getAddress().getPort());
        while (true) {
            club.write("visits", club.visitors.take() + ".log", 1);
        }
    }

    private void loadMembers() throws IOException {
        for (String name : new String[] {"members", "inbox", "visits", "sessions"}) {
            Files.createDirectories(folder.resolve(name));
        }
        for (File member : folder.resolve("members").toFile().listFiles()) {
            Files.readAllBytes(member.toPath());
        }
    }

    private void handle(HttpExchange exchange) throws IOException {
        String[] path = (exchange.getRequestURI().getPath() + "//").split("/", -1);
        String name = path[2];
        int status = 204;
        switch (path[1]) {
            case "users":
                if (!name.equals("settings")) {
                    write("members", name + ".json", 200);
                    visitors.add(name);
                }
                break;
            case "mail":
                CompletableFuture.runAsync(() -> write("inbox", name + ".eml", 1))
                        .join();
                break;
            case "session":
                for (int i = 0; i < 10; i++) {
                    new File(folder.resolve("sessions").toFile(), name).exists();
                }
                break;
            case "reset":
            case "orders":
                break;
            default:
                status = Integer.parseInt(exchange.getRequestURI().getQuery());
        }
        reply(exchange, status);
    }

    private void write(String kind, String name, int lines) {
        try (OutputStream out =
                new FileOutputStream(folder.resolve(kind).resolve(name).toFile())) {
            for (int i = 0; i < lines; i++) {
                out.write("{}\n".getBytes(UTF_8));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void reply(HttpExchange exchange, int status) throws IOException {
        // JDK 11 drops a connection whose request was not read to its end.
        exchange.getRequestBody().close();
        exchange.sendResponseHeaders(status, -1);
        exchange.close();
    }
}
