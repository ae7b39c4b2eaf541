package dev.systally.tests.threads;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * Starts as many virtual threads as its argument says, all alive at once, for one request. Each writes, parks, and
 * writes again for a request of its own. It prints how much more of the heap is live than after a small first round.
 */
public final class Crowd {
    static final int FIRST_ROUND = 1000;

    private Crowd() {}

    public static void main(String[] args) throws Exception {
        listen(executor()).get();
        gather(FIRST_ROUND);
        long before = liveBytes();
        gather(Integer.parseInt(args[0]));
        System.out.println("grew " + (liveBytes() - before));
    }

    private static ExecutorService executor() throws ReflectiveOperationException {
        return Loom.threadPerTask(Loom.virtualThreads());
    }

    static void gather(int count) throws Exception {
        ExecutorService threads = executor();
        CountDownLatch started = new CountDownLatch(count);
        List<Future<?>> all = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            all.add(threads.submit(() -> {
                Journal.writeOne();
                started.countDown();
                Handlers.await(started);
                member();
                Journal.writeOne();
            }));
        }
        for (Future<?> one : all) {
            one.get();
        }
        // Until then the JDK keeps the executor, with a table that grew with the threads.
        threads.shutdown();
        if (!threads.awaitTermination(1, TimeUnit.MINUTES)) {
            throw new IllegalStateException("the threads did not end");
        }
    }

    static void member() {
        LockSupport.parkNanos(1000);
        Journal.writeOne();
    }

    /** The first wait of a virtual thread for a socket starts the JDK's pollers, which serve everyone from then on. */
    static Future<?> listen(ExecutorService threads) {
        return threads.submit(Crowd::awaitReply);
    }

    private static void awaitReply() {
        InetAddress loopback = InetAddress.getLoopbackAddress();
        try (ServerSocket server = new ServerSocket(0, 1, loopback);
                Socket client = new Socket(loopback, server.getLocalPort());
                Socket accepted = server.accept()) {
            Thread writer = new Thread(() -> reply(accepted));
            writer.start();
            if (client.getInputStream().read() < 0) {
                throw new IOException("no reply");
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void reply(Socket accepted) {
        LockSupport.parkNanos(50_000_000);
        try {
            accepted.getOutputStream().write(1);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** What the collector left. The heap in use would include any allocation buffer taken since, which is megabytes. */
    private static long liveBytes() {
        List<MemoryPoolMXBean> pools = ManagementFactory.getMemoryPoolMXBeans();
        System.gc();
        return pools.stream()
                .filter(pool -> pool.getType() == MemoryType.HEAP)
                .mapToLong(pool -> pool.getCollectionUsage().getUsed())
                .sum();
    }
}
