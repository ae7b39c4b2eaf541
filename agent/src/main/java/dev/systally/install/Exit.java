package dev.systally.install;

import dev.systally.runtime.request.ThreadState;

/**
 * The last shutdown hook. The JVM calls it on whichever thread is exiting, which may be interrupted or short of stack,
 * and waits for it without limit. So the work goes to another thread, where a stuck report cannot hold up the exit.
 * Held bytes can: the application's own write would have waited for them as long.
 */
final class Exit implements Runnable {
    private static final long MOST_SECONDS = 20;

    private final Orders orders;
    private final Thread worker = new AgentThreads("exit").newThread(this);

    Exit(Orders orders) {
        this.orders = orders;
    }

    @Override
    public void run() {
        if (Thread.currentThread() != worker && startWorker()) {
            boolean wasDelivering;
            do {
                wasDelivering = Batching.isStopping();
            } while (!AgentThreads.await(worker, MOST_SECONDS) && (wasDelivering || Batching.isStopping()));
        } else {
            ThreadState.current().agent++;
            orders.exit();
        }
    }

    private boolean startWorker() {
        try {
            worker.start();
            return true;
        } catch (OutOfMemoryError e) {
            return false;
        }
    }
}
