package dev.systally.tests.endpoint;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Serves no request. It writes a file that it names itself, and then one that a message names. Arguments: tcp or udp, port. */
public final class Worker {
    private Worker() {}

    public static void main(String[] args) throws Exception {
        ExecutorService pool = Executors.newSingleThreadExecutor();
        pool.submit(() -> write(new StringBuilder("regdel").reverse().toString()))
                .get();
        pool.shutdown();
        int port = Integer.parseInt(args[1]);
        write(args[0].equals("tcp") ? fetch(port) : receive(port));
    }

    private static String fetch(int port) throws IOException {
        try (Socket queue = new Socket(InetAddress.getLoopbackAddress(), port)) {
            return new String(queue.getInputStream().readAllBytes(), UTF_8);
        }
    }

    private static String receive(int port) throws IOException {
        try (DatagramSocket socket = new DatagramSocket(0, InetAddress.getLoopbackAddress())) {
            DatagramPacket packet = new DatagramPacket(new byte[100], 100, InetAddress.getLoopbackAddress(), port);
            socket.send(packet);
            socket.receive(packet);
            return new String(packet.getData(), 0, packet.getLength(), UTF_8);
        }
    }

    private static Path write(String name) throws IOException {
        return Files.writeString(Path.of(name + ".txt"), "done");
    }
}
