package dev.systally.tests.findings;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.channels.DatagramChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;

/** Wasteful ways with threads, child processes and the network. Each public method is a request. */
final class StartHabits {
    private static final boolean FIXED = Habits.FIXED;
    private static final int SPINS = 300;

    private final ExecutorService pool = Executors.newSingleThreadExecutor(StartHabits::daemon);
    private final ServerSocket listener = new ServerSocket(0, 100, InetAddress.getLoopbackAddress());
    private final Socket kept = new Socket(listener.getInetAddress(), listener.getLocalPort());
    private final DatagramSocket collector = new DatagramSocket(0, InetAddress.getLoopbackAddress());
    private final DatagramChannel metrics = DatagramChannel.open().connect(collector.getLocalSocketAddress());

    StartHabits() throws IOException {}

    static Thread daemon(Runnable task) {
        Thread thread = new Thread(task);
        thread.setDaemon(true);
        return thread;
    }

    public void startThreads() throws Exception {
        for (int i = 0; i < 3; i++) {
            if (FIXED) {
                pool.submit(() -> {}).get();
            } else {
                Thread worker = new Thread(() -> {});
                worker.start();
                worker.join();
            }
        }
    }

    public void runChild() throws Exception {
        if (FIXED) {
            Files.getPosixFilePermissions(Path.of("."));
        } else {
            Process child = new ProcessBuilder("ls", "-ldn").start();
            child.getInputStream().readAllBytes();
            child.waitFor();
        }
    }

    public void connectEachTime() throws IOException {
        Socket socket = FIXED ? kept : new Socket(listener.getInetAddress(), listener.getLocalPort(), null, 0);
        socket.getOutputStream().write("ping\n".getBytes(UTF_8));
        if (!FIXED) {
            socket.close();
        }
    }

    public void sendCounters() throws IOException {
        int atOnce = FIXED ? 40 : 1;
        for (int i = 0; i < 40; i += atOnce) {
            metrics.write(UTF_8.encode("orders.placed:1|c\n".repeat(atOnce)));
        }
    }

    /** Counting spins, not time, makes the loop the same on any machine. */
    @SuppressWarnings("ThreadPriorityCheck")
    public void spinOnYield() throws Exception {
        FutureTask<String> work = new FutureTask<>(() -> "done");
        for (int i = 0; !FIXED && i < SPINS && !work.isDone(); i++) {
            Thread.yield();
        }
        pool.execute(work);
        work.get();
    }
}
