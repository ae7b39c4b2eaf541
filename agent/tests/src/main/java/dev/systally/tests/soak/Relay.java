package dev.systally.tests.soak;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;

/** Reads {@link #FILE} a byte at a time, sends each line to itself as a datagram, and answers with what arrives. */
final class Relay extends HttpServlet {
    static final String ROUTE = "/relay";
    static final String FILE = "relay.csv";

    private static final int TIMEOUT_MILLIS = 30_000;

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException {
        try (DatagramSocket sender = new DatagramSocket(0, InetAddress.getLoopbackAddress());
                DatagramSocket receiver = new DatagramSocket(0, InetAddress.getLoopbackAddress())) {
            sender.connect(receiver.getLocalSocketAddress());
            receiver.setSoTimeout(TIMEOUT_MILLIS);
            receive(receiver, sendLines(sender), response.getOutputStream());
        }
    }

    private static int sendLines(DatagramSocket sender) throws IOException {
        int lines = 0;
        try (RandomAccessFile file = new RandomAccessFile(FILE, "r")) {
            for (String line; (line = file.readLine()) != null; lines++) {
                byte[] bytes = (line + "\n").getBytes(UTF_8);
                sender.send(new DatagramPacket(bytes, bytes.length));
            }
        }
        return lines;
    }

    private static void receive(DatagramSocket receiver, int lines, OutputStream answer) throws IOException {
        byte[] bytes = new byte[Chore.ROWS.length()];
        for (int i = 0; i < lines; i++) {
            DatagramPacket packet = new DatagramPacket(bytes, bytes.length);
            receiver.receive(packet);
            answer.write(bytes, 0, packet.getLength());
        }
    }
}
