package dev.systally.install;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Runs a task at an interval, on a thread of its own. */
final class Ticker implements Runnable {
    private static final long STOP_SECONDS = 2;

    private final Runnable task;
    private final long intervalNanos;
    private final Thread thread = new AgentThreads("tick").newThread(this);
    private volatile boolean stopped;
    private boolean told;

    Ticker(Runnable task, long intervalMillis) {
        this.task = task;
        this.intervalNanos = TimeUnit.MILLISECONDS.toNanos(intervalMillis);
    }

    void start() {
        thread.start();
    }

    @Override
    public void run() {
        long due = System.nanoTime() + intervalNanos;
        while (!stopped) {
            if (due - System.nanoTime() > 0) {
                // An application that interrupts every thread would otherwise leave this one spinning.
                Thread.interrupted();
                LockSupport.parkNanos(due - System.nanoTime());
            } else {
                tick();
                due = System.nanoTime() + intervalNanos;
            }
        }
    }

    private void tick() {
        try {
            task.run();
        } catch (OutOfMemoryError e) {
            // The heap is the application's, and so is the news. The next tick may find room.
        } catch (RuntimeException | LinkageError e) {
            if (!told) {
                told = true;
                Messages.STDERR.accept("live findings may be out of date: " + e);
            }
        }
    }

    void stop() {
        stopped = true;
        LockSupport.unpark(thread);
        if (Thread.currentThread() != thread) {
            AgentThreads.await(thread, STOP_SECONDS);
        }
    }
}
