package dev.systally.tests.threads;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Future;
import java.util.concurrent.Phaser;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.Semaphore;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.springframework.core.task.SimpleAsyncTaskExecutor;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** Each public method has seven writes made for it on other threads, in a way of its own. */
public final class Handlers {
    final ExecutorService pool = Executors.newFixedThreadPool(2);
    final ScheduledExecutorService scheduler = Executors.newScheduledThreadPool(1);
    final ForkJoinPool forkJoin = new ForkJoinPool(3);

    /** Has a party for each task that its request does not wait for. */
    final Phaser unfinished = new Phaser(1);

    /** Has a permit for each request that has returned. */
    final Semaphore returned = new Semaphore(0);

    /** As Spring's pool does, it overrides a hook without calling it. */
    final ExecutorService callerRuns =
            new ThreadPoolExecutor(
                    1, 1, 0, MILLISECONDS, new SynchronousQueue<>(), new ThreadPoolExecutor.CallerRunsPolicy()) {
                @Override
                protected void beforeExecute(Thread thread, Runnable task) {}
            };

    public void execute() throws InterruptedException {
        CountDownLatch done = new CountDownLatch(1);
        pool.execute(() -> {
            Journal.writeSeven();
            done.countDown();
        });
        done.await();
    }

    public void submit() throws InterruptedException, ExecutionException {
        pool.submit(Journal::writeSeven).get();
    }

    public void sameTaskSevenTimes() throws InterruptedException {
        CountDownLatch done = new CountDownLatch(7);
        Runnable task = () -> {
            Journal.writeOne();
            done.countDown();
        };
        for (int i = 0; i < 7; i++) {
            pool.execute(task);
        }
        done.await();
    }

    public void rejected() throws InterruptedException, ExecutionException {
        for (Future<?> task : List.of(
                callerRuns.submit(() -> Journal.write(3)),
                callerRuns.submit(() -> Journal.write(3)),
                callerRuns.submit(Journal::writeOne))) {
            task.get();
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored")
    public void outlives() {
        unfinished.register();
        CompletableFuture.runAsync(returned::acquireUninterruptibly, task -> new Thread(task).start())
                .thenRunAsync(Journal::writeSeven, pool)
                .thenRun(unfinished::arriveAndDeregister);
    }

    public void delayed() throws InterruptedException, ExecutionException {
        scheduler.schedule(() -> Journal.write(4), 2, MILLISECONDS).get();
        CompletableFuture.runAsync(() -> Journal.write(3), CompletableFuture.delayedExecutor(2, MILLISECONDS))
                .get();
    }

    public void chain() {
        CompletableFuture.runAsync(Journal::writeOne)
                .thenRun(Journal::writeOne)
                .thenRunAsync(Journal::writeOne, pool)
                .thenCompose(ignored -> CompletableFuture.runAsync(Journal::writeOne, forkJoin))
                .thenAcceptBothAsync(CompletableFuture.runAsync(Journal::writeOne), (a, b) -> Journal.writeOne())
                .whenCompleteAsync((result, thrown) -> Journal.writeOne())
                .join();
    }

    /** As with the reply to a remote call, the future is completed by a thread that knows nothing of the request. */
    public void completedElsewhere() throws InterruptedException {
        CompletableFuture<String> reply = new CompletableFuture<>();
        CompletableFuture<Void> handled = reply.thenRun(() -> Journal.write(4))
                .<Void>thenApply(ignored -> {
                    throw new IllegalStateException("refused");
                })
                .exceptionally(thrown -> {
                    Journal.write(3);
                    return null;
                });
        Thread reader = new Thread(() -> reply.complete("ok"));
        reader.start();
        reader.join();
        handled.join();
    }

    public void parallelStream() {
        Thread caller = Thread.currentThread();
        CountDownLatch elsewhere = new CountDownLatch(1);
        IntStream.range(0, 7).parallel().forEach(i -> {
            if (Thread.currentThread().equals(caller)) {
                await(elsewhere);
            }
            Journal.writeOne();
            elsewhere.countDown();
        });
    }

    public void forkJoin() throws InterruptedException, ExecutionException {
        forkJoin.submit(() -> IntStream.range(0, 7).parallel().forEach(i -> Journal.writeOne()))
                .get();
    }

    public void reactor() {
        Mono.fromRunnable(Journal::writeOne)
                .subscribeOn(Schedulers.boundedElastic())
                .then(Mono.delay(Duration.ofMillis(2)))
                .doOnNext(tick -> Journal.writeOne())
                .publishOn(Schedulers.single())
                .doOnNext(tick -> Journal.writeOne())
                .flatMapMany(tick -> Flux.range(0, 4))
                .parallel(2)
                .runOn(Schedulers.parallel())
                .doOnNext(i -> Journal.writeOne())
                .sequential()
                .blockLast();
    }

    public void springAsync() throws InterruptedException, ExecutionException {
        new SimpleAsyncTaskExecutor().submit(Journal::writeSeven).get();
    }

    public void virtualThread() throws ReflectiveOperationException, InterruptedException {
        Thread thread = Loom.virtualThreads().newThread(() -> {
            Journal.write(3);
            LockSupport.parkNanos(1000);
            CompletableFuture.runAsync(() -> Journal.write(2), pool).join();
            Journal.write(2);
        });
        thread.start();
        thread.join();
    }

    public void threadPerTask() throws ReflectiveOperationException, InterruptedException, ExecutionException {
        Loom.threadPerTask(Loom.virtualThreads()).submit(() -> Journal.write(4)).get();
        Loom.threadPerTask(Thread::new).submit(() -> Journal.write(3)).get();
    }

    static void await(CountDownLatch latch) {
        try {
            latch.await();
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }
}
