package dev.systally.tests.endpoint;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Meets as many new URLs, file names and peers as each line of stdin says, and then prints how many it has met and its
 * live heap. The first URLs have a context each, and so are routes of their own.
 */
public final class Crowd {
    private Crowd() {}

    public static void main(String[] arguments) throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", Crowd::handle);
        for (int i = 0; i < 300; i++) {
            server.createContext("/" + word(i), Crowd::handle);
        }
        server.start();
        try {
            follow(server);
        } finally {
            server.stop(0);
        }
    }

    private static void follow(HttpServer server) throws IOException {
        BufferedReader orders = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        int met = 0;
        for (String order = orders.readLine(); order != null; order = orders.readLine()) {
            try (Socket client = new Socket(
                    InetAddress.getLoopbackAddress(), server.getAddress().getPort())) {
                BufferedReader replies = new BufferedReader(new InputStreamReader(client.getInputStream(), UTF_8));
                for (int end = met + Integer.parseInt(order); met < end; met++) {
                    client.getOutputStream()
                            .write(("GET /" + word(met) + " HTTP/1.1\r\nHost: localhost\r\n\r\n").getBytes(UTF_8));
                    skipHead(replies);
                    greetPeer(met);
                }
            }
            System.out.println("met " + met + " heap " + liveHeap());
        }
    }

    /** The least of a few readings, since another thread may be in the middle of something. */
    private static long liveHeap() {
        long least = Long.MAX_VALUE;
        for (int i = 0; i < 4; i++) {
            System.gc();
            least = Math.min(
                    least,
                    Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory());
        }
        return least;
    }

    private static void handle(HttpExchange exchange) throws IOException {
        Path file = Path.of(exchange.getRequestURI().getPath().substring(1));
        Files.write(file, new byte[7]);
        Files.readAllBytes(file);
        Files.delete(file);
        exchange.sendResponseHeaders(204, -1);
        exchange.close();
    }

    private static void skipHead(BufferedReader replies) throws IOException {
        String line = replies.readLine();
        while (!line.isEmpty()) {
            line = replies.readLine();
        }
    }

    // On Linux all of 127.0.0.0/8 is loopback, so each peer is a listener of our own at a new address.
    private static void greetPeer(int number) throws IOException {
        InetAddress address = InetAddress.getByAddress(
                new byte[] {127, (byte) (1 + (number >> 16)), (byte) (number >> 8), (byte) number});
        try (ServerSocket listener = new ServerSocket(0, 1, address);
                Socket near = new Socket(address, listener.getLocalPort());
                Socket far = listener.accept()) {
            near.getOutputStream().write(1);
            far.getInputStream().read();
            // A reset leaves no connection in TIME_WAIT.
            far.setSoLinger(true, 0);
        }
    }

    private static String word(int number) {
        StringBuilder word = new StringBuilder("z");
        for (int rest = number; rest > 0; rest /= 20) {
            word.append((char) ('g' + rest % 20));
        }
        return word.toString();
    }
}
