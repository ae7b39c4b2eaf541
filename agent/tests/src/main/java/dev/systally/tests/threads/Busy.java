package dev.systally.tests.threads;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;

/** Threads that write enough for the agent to look them up by id, in the ways that could make it take one for another. */
public final class Busy {
    static final int THREADS = 600;
    static final int RECORDS = 400;

    private Busy() {}

    public static void main(String[] args) throws Exception {
        forgetful();
        CountDownLatch halfway = new CountDownLatch(THREADS);
        List<Thread> threads = new ArrayList<>();
        for (int i = 0; i < THREADS; i++) {
            threads.add(new Impostor(i < THREADS / 2 ? () -> early(halfway) : () -> late(halfway)));
        }
        threads.forEach(Thread::start);
        for (Thread thread : threads) {
            thread.join();
        }
    }

    static void early(CountDownLatch halfway) {
        writeWithAllAlive(halfway);
    }

    static void late(CountDownLatch halfway) {
        writeWithAllAlive(halfway);
    }

    private static void writeWithAllAlive(CountDownLatch halfway) {
        Journal.write(RECORDS / 2);
        halfway.countDown();
        Handlers.await(halfway);
        Journal.write(RECORDS / 2);
    }

    /** Erases its thread locals, as the JDK's common pool does to its workers. */
    static void forgetful() throws ReflectiveOperationException {
        Journal.write(RECORDS);
        Field locals = Thread.class.getDeclaredField("threadLocals");
        locals.setAccessible(true);
        locals.set(Thread.currentThread(), null);
        Journal.write(RECORDS);
    }

    private static final class Impostor extends Thread {
        Impostor(Runnable task) {
            super(task);
        }

        @Override
        public long getId() {
            return 1;
        }
    }
}
