package dev.systally.tests.findings;

import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Work that looks like waste by its counts, and is none. Each public method is a request, and none may raise a finding. */
final class Innocents {
    private static final byte[] LARGE = new byte[256 << 10];

    private final ExecutorService pool = Executors.newFixedThreadPool(Rounds.ROUNDS, StartHabits::daemon);
    private final ServerSocket listener = new ServerSocket(0, 100, InetAddress.getLoopbackAddress());
    private final List<Socket> connections = new ArrayList<>();
    private final List<Socket> subscribers = new ArrayList<>();
    private final OutputStream log = new FileOutputStream("followed.txt");
    private final InputStream follower = new FileInputStream("followed.txt");
    private int serial = 100;
    private boolean loaded;

    Innocents() throws IOException, InterruptedException {
        // A start-up leaves threads that have ended, and the pool does not take their places.
        ExecutorService starters = Executors.newFixedThreadPool(Rounds.ROUNDS, StartHabits::daemon);
        starters.invokeAll(Collections.nCopies(Rounds.ROUNDS, () -> "started"));
        starters.shutdown();
        for (int i = 0; i < 10; i++) {
            subscribers.add(new Socket(listener.getInetAddress(), listener.getLocalPort()));
        }
    }

    public void fillPools() throws Exception {
        pool.submit(() -> {}).get();
        Socket socket = new Socket(listener.getInetAddress(), listener.getLocalPort());
        socket.getOutputStream().write(LARGE, 0, 20);
        connections.add(socket);
    }

    public long lookUpNewPaths() {
        return lookUp(50);
    }

    private long lookUp(int paths) {
        long bytes = 0;
        for (int i = 0; i < paths; i++) {
            bytes += new File("upload-" + serial++).length();
        }
        return bytes;
    }

    /** Its other calls hide, from the sizes of its requests alone, that only the first one reads. */
    public long loadOnce() throws IOException {
        if (!loaded) {
            loaded = true;
            try (InputStream in = new FileInputStream(FileHabits.filled("glyphs.dat", 300))) {
                while (in.read() >= 0) {
                    serial++;
                }
            }
        }
        return lookUp(20);
    }

    public void rewriteStatus() throws IOException {
        for (int i = 0; i < 3; i++) {
            try (OutputStream out = new FileOutputStream("status.txt")) {
                out.write(LARGE, 0, 20);
            }
        }
    }

    public void writeAndReadBack() throws IOException {
        Path part = Path.of("part-" + serial++ + ".dat");
        Files.write(part, LARGE);
        try (InputStream in = Files.newInputStream(part)) {
            in.transferTo(OutputStream.nullOutputStream());
        }
    }

    /** Each subscriber needs each event as it happens. */
    public void publishEvents() throws IOException {
        for (int event = 0; event < 40; event++) {
            for (Socket subscriber : subscribers) {
                subscriber.getOutputStream().write(LARGE, 0, 20);
            }
        }
    }

    /** The reader has a large buffer, and gets what little there is. */
    public void followGrowingFile() throws IOException {
        for (int i = 0; i < 2; i++) {
            log.write(LARGE, 0, 20);
            follower.transferTo(OutputStream.nullOutputStream());
        }
    }
}
