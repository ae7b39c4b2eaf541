package dev.systally.tests.threads;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/**
 * Calls the handlers and jobs that each line of standard input names, and prints {@code done} with the line's number.
 * Clients call the handlers side by side, and give the same pools work that is for no request.
 */
public final class Service {
    static final int ROUNDS = 20;

    /** The writes for no request that follow each call of a handler. */
    static final int UNRELATED = 3;

    private final Handlers handlers = new Handlers();
    private final ExecutorService clients = Executors.newFixedThreadPool(4);

    public static void main(String[] args) {
        try {
            new Service().serve();
            System.exit(0);
        } catch (Exception | LinkageError e) {
            e.printStackTrace();
            System.exit(1);
        }
    }

    private void serve() throws Exception {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        int number = 0;
        for (String line; (line = in.readLine()) != null; ) {
            List<String> words = List.of(line.split(" ", -1));
            List<String> names = words.subList(1, words.size());
            if (words.get(0).equals("jobs")) {
                startJobs(names);
            } else {
                callHandlers(names);
            }
            System.out.println("done " + ++number);
        }
    }

    private void callHandlers(List<String> names) throws Exception {
        List<Callable<Object>> calls = new ArrayList<>();
        for (int round = 0; round < ROUNDS; round++) {
            for (String name : names) {
                Method handler = Handlers.class.getMethod(name);
                calls.add(() -> call(handler));
            }
        }
        for (Future<Object> call : clients.invokeAll(calls)) {
            call.get();
        }
        handlers.unfinished.arriveAndAwaitAdvance();
    }

    private Object call(Method handler) throws Exception {
        handler.invoke(handlers);
        if (handler.getName().equals("outlives")) {
            handlers.returned.release();
        }
        handlers.pool.submit(Journal::writeOne).get();
        handlers.forkJoin.submit(Journal::writeOne).get();
        CompletableFuture.runAsync(Journal::writeOne).join();
        return handler;
    }

    private static void startJobs(List<String> names) throws ReflectiveOperationException {
        Jobs jobs = new Jobs();
        for (String name : names) {
            Jobs.class.getMethod(name).invoke(jobs);
        }
        jobs.finish();
    }
}
