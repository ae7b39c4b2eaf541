package dev.systally.tests.sockets.scenario;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * Runs the scenarios named by its arguments, each as {@code name:API}, and prints {@code name:API PORT ok} or the
 * failure. With {@code -Dvirtual=true} all their threads are virtual.
 */
public final class Scenarios {
    /** One promise, tried on connections to a listener. */
    interface Scenario {
        void run(Listener listener) throws Exception;
    }

    /** Work for another thread. */
    public interface Work {
        void run() throws Exception;
    }

    private Scenarios() {}

    public static void main(String[] args) throws Exception {
        Map<String, Scenario> all = new HashMap<>();
        all.putAll(FlushPoints.ALL);
        all.putAll(Endings.ALL);
        all.putAll(DeadPeers.ALL);
        all.putAll(Acknowledgements.ALL);
        all.putAll(Conversations.ALL);
        all.putAll(Loads.ALL);
        all.putAll(ShrunkBuffers.ALL);
        all.putAll(Contracts.ALL);
        all.putAll(Contention.ALL);
        // They stay open, so that no two get the same port.
        List<Listener> listeners = new ArrayList<>();
        for (String argument : args) {
            String[] words = argument.split(":", -1);
            Scenario scenario = all.get(words[0]);
            if (scenario == null) {
                throw new IllegalArgumentException("no scenario is named " + words[0]);
            }
            Listener listener = new Listener(Api.valueOf(words[1]));
            listeners.add(listener);
            String outcome = outcome(background(() -> scenario.run(listener)));
            System.out.println(argument + " " + listener.port() + " " + outcome);
        }
        for (Listener listener : listeners) {
            listener.close();
        }
    }

    private static String outcome(Future<?> scenario) throws InterruptedException {
        try {
            scenario.get(Long.getLong("timeout", 30), TimeUnit.SECONDS);
            return "ok";
        } catch (ExecutionException e) {
            e.printStackTrace();
            return String.valueOf(e.getCause());
        } catch (TimeoutException e) {
            return "stalled";
        }
    }

    static Future<?> background(Work work) throws ReflectiveOperationException {
        FutureTask<?> task = taskOf(work);
        if (Boolean.getBoolean("virtual")) {
            Thread.class.getMethod("startVirtualThread", Runnable.class).invoke(null, task);
        } else {
            Thread thread = new Thread(task, "scenario");
            thread.setDaemon(true);
            thread.start();
        }
        return task;
    }

    /** Stands in for another process: by its name, the agent takes the thread for its own and flushes nothing for it. */
    public static void outside(Work work) throws InterruptedException, ExecutionException {
        FutureTask<?> task = taskOf(work);
        new Thread(task, "systally-outside").start();
        task.get();
    }

    private static FutureTask<?> taskOf(Work work) {
        return new FutureTask<>(() -> {
            work.run();
            return true;
        });
    }

    /** Waits until a thread is in a method whose name matches, so that a race with it is sure to take place. */
    static void awaitIn(Thread thread, String methods) throws InterruptedException {
        while (Arrays.stream(thread.getStackTrace())
                .noneMatch(frame -> frame.getMethodName().matches(methods))) {
            check(thread.isAlive(), "the thread ended without calling " + methods);
            Thread.sleep(1);
        }
    }

    static void check(boolean condition, String failure) {
        if (!condition) {
            throw new AssertionError(failure);
        }
    }
}
