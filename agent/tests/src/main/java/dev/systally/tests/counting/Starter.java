package dev.systally.tests.counting;

import java.io.File;
import java.io.IOException;
import java.util.Collections;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Starts threads and child processes, and yields, between two marks. Then it does so on virtual threads, if any. */
@SuppressWarnings("ThreadPriorityCheck")
public final class Starter {
    public static final int THREADS = 30;
    public static final int CHILDREN = 5;
    public static final int YIELDS = 1000;
    public static final int VIRTUAL_THREADS = 200;

    private Starter() {}

    public static void main(String[] arguments) throws Exception {
        if (new File("start").exists()) {
            return;
        }
        onPlatform();
        if (!new File("end").exists() && Runtime.version().feature() >= 21) {
            onVirtual();
        }
    }

    static void onPlatform() throws IOException, InterruptedException {
        for (int i = 0; i < THREADS; i++) {
            startThread();
        }
        for (int i = 0; i < CHILDREN; i++) {
            new ProcessBuilder("true").start().waitFor();
        }
        Runnable byReference = Thread::yield;
        for (int i = 0; i < YIELDS / 2; i++) {
            Thread.yield();
            byReference.run();
        }
    }

    /** The scheduler starts its carriers from this thread, from virtual threads and from other carriers. */
    static void onVirtual() throws ReflectiveOperationException, InterruptedException {
        ExecutorService threads = (ExecutorService)
                Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
        threads.invokeAll(Collections.nCopies(VIRTUAL_THREADS, () -> {
            Thread.yield();
            startThread();
            return "started";
        }));
    }

    private static void startThread() throws InterruptedException {
        Thread thread = new Thread(() -> {});
        thread.start();
        thread.join();
    }
}
