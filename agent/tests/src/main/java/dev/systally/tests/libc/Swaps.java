package dev.systally.tests.libc;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.LockSupport;

/** Swaps libc's code back and forth, far more often than attaches could, while other threads use it in every way. */
final class Swaps {
    /** In a row. Unlike in an attach, the sweeper is running, and now and then takes the count of the self-test. */
    private static final int MOST_REFUSALS = 5;

    private volatile boolean over;

    /** Returns how often each disturbance ran meanwhile. It throws if any went wrong. */
    Map<String, Long> run(int swaps) throws Exception {
        Map<String, Callable<Boolean>> disturbances = Map.of(
                "calls",
                () -> Trials.makeCalls(200) == 0,
                "signals",
                () -> Trials.signalBusyThread(20) == 0,
                "cancels",
                Trials::cancelBusyThread,
                "threads",
                Swaps::startThread,
                "children",
                () -> new ProcessBuilder("sh", "-c", "exit 7").start().waitFor() == 7,
                "collections",
                Swaps::collect);
        ExecutorService threads = Executors.newCachedThreadPool();
        Map<String, Future<Long>> running = new TreeMap<>();
        disturbances.forEach((name, once) -> running.put(name, threads.submit(() -> repeat(name, once))));
        try {
            swap(swaps);
        } finally {
            over = true;
            threads.shutdown();
        }
        Map<String, Long> rounds = new TreeMap<>();
        for (Map.Entry<String, Future<Long>> each : running.entrySet()) {
            rounds.put(each.getKey(), each.getValue().get());
        }
        return rounds;
    }

    /** The agent's threads give its class loader away. */
    private static void swap(int swaps) throws ReflectiveOperationException {
        ClassLoader agent = Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().equals("systally-libc"))
                .findFirst()
                .orElseThrow()
                .getContextClassLoader();
        Class<?> type = agent.loadClass("dev.systally.libc.Libc");
        Object libc = type.getMethod("prepare").invoke(null);
        Method restore = type.getMethod("restore");
        Method patch = type.getMethod("patch");
        for (int done = 0, refusals = 0; done < swaps; ) {
            restore.invoke(libc);
            try {
                patch.invoke(libc);
                done += 2;
                refusals = 0;
            } catch (InvocationTargetException e) {
                if (!String.valueOf(e.getCause()).contains("not counted once") || ++refusals > MOST_REFUSALS) {
                    throw e;
                }
            }
        }
    }

    private long repeat(String name, Callable<Boolean> once) throws Exception {
        long rounds = 0;
        do {
            if (!once.call()) {
                throw new IllegalStateException(name + " went wrong in round " + rounds);
            }
            rounds++;
            // On few cores, the swaps must get their turn.
            LockSupport.parkNanos(name.equals("collections") || name.equals("children") ? 50_000_000 : 2_000_000);
        } while (!over);
        return rounds;
    }

    private static boolean startThread() throws Exception {
        FutureTask<Integer> calls = new FutureTask<>(() -> Trials.makeCalls(1));
        new Thread(calls).start();
        return calls.get() == 0;
    }

    private static boolean collect() {
        List<byte[]> garbage = new ArrayList<>();
        for (int i = 0; i < 16; i++) {
            garbage.add(new byte[1 << 16]);
        }
        System.gc();
        return !garbage.isEmpty();
    }
}
