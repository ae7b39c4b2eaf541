package dev.systally.benchmark.program;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Scanner;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;

/**
 * Reads lines such as {@code routes 200}, and grows until it has that many. It answers with the nanoseconds that each
 * new one took, and the bytes of live heap.
 */
public final class Growth {
    private static final InetSocketAddress LOOPBACK = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

    /** Enough to fill the caps on routes and targets. */
    private static final int SPELT = 1000;

    private final HttpServer server = HttpServer.create(LOOPBACK, 0);
    private final ServerSocketChannel listener = ServerSocketChannel.open().bind(LOOPBACK);
    private final List<SocketChannel> open = new ArrayList<>();

    private Growth() throws IOException {
        server.createContext("/", Growth::handle);
        server.start();
    }

    public static void main(String[] args) throws IOException {
        System.setProperty("sun.net.httpserver.nodelay", "true");
        Growth program = new Growth();
        Scanner orders = new Scanner(System.in, US_ASCII);
        for (int made = 0; orders.hasNext(); ) {
            String what = orders.next();
            int more = orders.nextInt() - made;
            if (made == 0) {
                spell(what);
            }
            long start = System.nanoTime();
            for (int i = 0; i < more; i++) {
                program.add(what, name(made++));
            }
            long each = (System.nanoTime() - start) / Math.max(1, more);
            System.gc();
            System.out.println(each + " "
                    + (Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory()));
        }
        program.server.stop(0);
    }

    /** The agent keeps only the names that an application has spelt, as this one does in a property. */
    private static void spell(String what) {
        List<String> starts = switch (what) {
            case "routes" -> List.of("/page-");
            case "files" -> List.of("file-");
            case "everything" -> List.of("/busy-", "busy-");
            default -> List.of();
        };
        StringBuilder names = new StringBuilder();
        for (int i = 0; i < SPELT; i++) {
            for (String start : starts) {
                names.append(start).append(name(i)).append(' ');
            }
        }
        System.setProperty("growth.names", names.toString());
    }

    /** Letters past f, since the agent folds whatever looks like a number into one route or target. */
    private static String name(int number) {
        StringBuilder name = new StringBuilder();
        Integer.toString(number).chars().forEach(digit -> name.append((char) (digit - '0' + 'g')));
        return name.toString();
    }

    private void add(String what, String name) throws IOException {
        switch (what) {
            case "routes" -> get("/page-" + name);
            case "files" -> Files.delete(Files.write(Path.of("file-" + name), new byte[1]));
            case "threads" -> startThread();
            case "connections" -> connect();
            case "everything" -> get("/busy-" + name);
            default -> throw new IllegalArgumentException(what);
        }
    }

    private void get(String path) throws IOException {
        URI.create("http://127.0.0.1:" + server.getAddress().getPort() + path)
                .toURL()
                .openStream()
                .close();
    }

    private static void startThread() {
        Semaphore counted = new Semaphore(0);
        Thread thread = new Thread(() -> {
            new File(".").exists();
            counted.release();
            while (true) {
                LockSupport.park();
            }
        });
        thread.setDaemon(true);
        thread.start();
        counted.acquireUninterruptibly();
    }

    private void connect() throws IOException {
        SocketChannel client = SocketChannel.open(listener.getLocalAddress());
        SocketChannel peer = listener.accept();
        client.write(ByteBuffer.allocate(1));
        peer.read(ByteBuffer.allocate(1));
        open.addAll(List.of(client, peer));
    }

    private static void handle(HttpExchange exchange) throws IOException {
        String path = exchange.getRequestURI().getPath();
        if (path.startsWith("/busy")) {
            useEveryWay(Path.of(path.substring(1)));
        }
        exchange.sendResponseHeaders(204, -1);
        exchange.close();
    }

    /** Each kind of syscall on a route is a series of its own. */
    private static void useEveryWay(Path path) throws IOException {
        try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "rw")) {
            file.write(new byte[100]);
            file.seek(0);
            file.readByte();
            FileChannel channel = file.getChannel();
            channel.write(ByteBuffer.allocate(10), 0);
            channel.read(ByteBuffer.allocate(10), 0);
            channel.write(new ByteBuffer[] {ByteBuffer.allocate(1), ByteBuffer.allocate(1)});
            channel.read(new ByteBuffer[] {ByteBuffer.allocate(1), ByteBuffer.allocate(1)});
            channel.truncate(1);
        }
        if (Files.isReadable(path)) {
            Files.delete(Files.move(path, Path.of("done")));
        }
    }
}
