package dev.systally.tests.threads;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadFactory;
import org.springframework.scheduling.concurrent.ConcurrentTaskScheduler;
import org.springframework.scheduling.support.PeriodicTrigger;
import reactor.core.Disposable;
import reactor.core.publisher.Flux;

/** Each public method starts a job that writes, and makes the job's thread. None of those writes is the request's. */
@SuppressWarnings("FutureReturnValueIgnored")
public final class Jobs {
    private final CountDownLatch requestsEnded = new CountDownLatch(1);
    private final CountDownLatch lastTick = new CountDownLatch(2);

    public void fixedRate() {
        runThrice(Executors.newScheduledThreadPool(1));
    }

    public void onVirtualWorker() throws ReflectiveOperationException {
        ThreadFactory virtual = Loom.virtualThreads();
        runThrice(Executors.newScheduledThreadPool(1, worker -> virtual.newThread(() -> worker.run())));
    }

    public void onForkJoinPool() {
        ExecutorService pool = new ForkJoinPool(1);
        if (pool instanceof ScheduledExecutorService) {
            runThrice((ScheduledExecutorService) pool);
        }
    }

    public void springTrigger() {
        CountDownLatch runs = new CountDownLatch(3);
        ScheduledExecutorService threads = Executors.newScheduledThreadPool(1);
        Spring.schedule(threads, () -> tick(runs));
        Handlers.await(runs);
        threads.shutdown();
    }

    public void reactorInterval() {
        CountDownLatch runs = new CountDownLatch(3);
        Disposable job = Flux.interval(Duration.ofMillis(1)).subscribe(tick -> tick(runs));
        Handlers.await(runs);
        job.dispose();
    }

    /** A job that schedules its own next run, and begins to write once its request is over. */
    public void reschedulesItself() {
        again(Executors.newScheduledThreadPool(1), 4);
    }

    private void again(ScheduledExecutorService threads, int left) {
        if (left == 0) {
            lastTick.countDown();
            return;
        }
        Runnable run = () -> {
            Handlers.await(requestsEnded);
            if (left < 4) {
                Journal.writeOne();
            }
            again(threads, left - 1);
        };
        if (left % 2 == 0) {
            threads.schedule(run, 20, MILLISECONDS);
        } else {
            CompletableFuture.runAsync(run, CompletableFuture.delayedExecutor(1, MILLISECONDS));
        }
    }

    /** The same with no delay. Its first rounds cannot be told from work that a request leaves behind. */
    public void resubmitsItself() {
        resubmit(Executors.newFixedThreadPool(2), 0);
    }

    private void resubmit(ExecutorService threads, int round) {
        threads.execute(() -> {
            Handlers.await(requestsEnded);
            if (round == 0 || round == 5 || round == 100) {
                Journal.writeOne();
            }
            if (round < 100) {
                resubmit(threads, round + 1);
            } else {
                lastTick.countDown();
            }
        });
    }

    void finish() {
        requestsEnded.countDown();
        Handlers.await(lastTick);
    }

    private static void runThrice(ScheduledExecutorService threads) {
        CountDownLatch runs = new CountDownLatch(3);
        threads.scheduleAtFixedRate(() -> tick(runs), 0, 1, MILLISECONDS);
        Handlers.await(runs);
        threads.shutdown();
    }

    private static void tick(CountDownLatch runs) {
        if (runs.getCount() > 0) {
            Journal.writeOne();
            runs.countDown();
        }
    }

    /** Kept apart, since Spring needs JDK 17. */
    private static final class Spring {
        static void schedule(ScheduledExecutorService threads, Runnable job) {
            new ConcurrentTaskScheduler(threads).schedule(job, new PeriodicTrigger(Duration.ofMillis(1)));
        }
    }
}
