package dev.systally.benchmark.program;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;

/** A client and its echo server on loopback: one request, one reply, and again. */
public final class Conversation {
    private static final int HEADER = 8;
    private static final int MESSAGE = 64;

    private final Style style;
    private final InputStream in;
    private final OutputStream out;
    private final byte[] message = new byte[MESSAGE];
    private final Semaphore replies = new Semaphore(0);

    /** How the client talks. The server always replies in one write. */
    public record Style(boolean headerThenBody, boolean noDelay, boolean readerThread) {
        public static List<Style> all() {
            List<Style> all = new ArrayList<>();
            for (int bits = 0; bits < 8; bits++) {
                all.add(new Style((bits & 4) != 0, (bits & 2) == 0, (bits & 1) != 0));
            }
            return all;
        }

        public String label() {
            return (headerThenBody ? "Header, then body" : "One write")
                    + (noDelay ? ", `TCP_NODELAY`" : "")
                    + (readerThread ? ", reader on another thread" : "");
        }
    }

    private interface Step {
        void run() throws IOException;
    }

    Conversation(Style style) throws IOException {
        this.style = style;
        try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            Socket client = new Socket(server.getInetAddress(), server.getLocalPort());
            Socket peer = server.accept();
            client.setTcpNoDelay(style.noDelay());
            peer.setTcpNoDelay(style.noDelay());
            in = client.getInputStream();
            out = client.getOutputStream();
            onEachMessage(peer.getInputStream(), () -> peer.getOutputStream().write(message));
        }
        if (style.readerThread()) {
            onEachMessage(in, replies::release);
        }
    }

    private static void onEachMessage(InputStream from, Step step) {
        Thread thread = new Thread(() -> {
            byte[] buffer = new byte[MESSAGE];
            try {
                while (from.readNBytes(buffer, 0, MESSAGE) == MESSAGE) {
                    step.run();
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
        thread.setDaemon(true);
        thread.start();
    }

    long roundTripNanos() throws IOException, InterruptedException {
        long start = System.nanoTime();
        if (style.headerThenBody()) {
            out.write(message, 0, HEADER);
            out.write(message, HEADER, MESSAGE - HEADER);
        } else {
            out.write(message);
        }
        if (style.readerThread()) {
            replies.acquire();
        } else if (in.readNBytes(message, 0, MESSAGE) < MESSAGE) {
            throw new IOException("the echo server hung up");
        }
        return System.nanoTime() - start;
    }
}
