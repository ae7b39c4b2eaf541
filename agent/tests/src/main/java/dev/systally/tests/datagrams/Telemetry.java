package dev.systally.tests.datagrams;

import com.sun.net.httpserver.HttpServer;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.nio.channels.Selector;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.locks.LockSupport;

/**
 * Sends StatsD lines to the loopback port in its argument, for tests and for measuring. Each line on stdin is a command,
 * answered by a line on stdout when it is done:
 *
 * <ul>
 *   <li>{@code serve}: starts an HTTP server whose {@code /checkout} sends 40, and answers with its port
 *   <li>{@code requests COUNT MICROS}: sends 40 and polls a selector, so many times and with that pause
 *   <li>{@code conversation COUNT}: asks a socket of its own and has it answer, so many times
 * </ul>
 */
public final class Telemetry {
    public static final int PER_REQUEST = 40;

    private static final InetSocketAddress ANY_PORT = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

    private final ByteBuffer line = ByteBuffer.allocateDirect(64);
    private final Selector selector = Selector.open();
    private final DatagramChannel statsd = DatagramChannel.open();
    private final DatagramChannel server = DatagramChannel.open().bind(ANY_PORT);
    private final DatagramChannel client = DatagramChannel.open().connect(server.getLocalAddress());

    private Telemetry(int port) throws IOException {
        statsd.connect(new InetSocketAddress(ANY_PORT.getAddress(), port));
        line.put("shop.checkout.step:1|c|#region:eu,tier:web".getBytes(StandardCharsets.US_ASCII))
                .flip();
    }

    public static void main(String[] args) throws Exception {
        Inbox.awaitAgent();
        Telemetry program = new Telemetry(Integer.parseInt(args[0]));
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.US_ASCII));
        for (String command = in.readLine(); command != null; command = in.readLine()) {
            String[] words = command.split(" ", -1);
            if (words[0].equals("serve")) {
                System.out.println("port " + program.serve());
                continue;
            }
            for (int i = Integer.parseInt(words[1]); i > 0; i--) {
                if (words[0].equals("requests")) {
                    program.request(Long.parseLong(words[2]));
                } else {
                    program.converse();
                }
            }
            System.out.println("done");
        }
        System.exit(0);
    }

    private void report() throws IOException {
        for (int i = 0; i < PER_REQUEST; i++) {
            statsd.write(line.rewind());
        }
    }

    private void request(long pauseMicros) throws IOException {
        report();
        selector.selectNow();
        LockSupport.parkNanos(pauseMicros * 1000);
    }

    private void converse() throws IOException {
        client.write(line.rewind());
        SocketAddress asker = server.receive(line.rewind());
        server.send(line.rewind(), asker);
        client.read(line.rewind());
    }

    private int serve() throws IOException {
        HttpServer http = HttpServer.create(ANY_PORT, 0);
        http.createContext("/checkout", exchange -> {
            report();
            exchange.sendResponseHeaders(200, -1);
            exchange.close();
        });
        http.start();
        return http.getAddress().getPort();
    }
}
