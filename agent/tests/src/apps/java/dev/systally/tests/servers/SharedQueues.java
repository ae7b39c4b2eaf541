package dev.systally.tests.servers;

import com.google.common.util.concurrent.MoreExecutors;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import org.apache.pekko.actor.AbstractActor;
import org.apache.pekko.actor.ActorRef;
import org.apache.pekko.actor.ActorSystem;
import org.apache.pekko.actor.Props;

/** Requests on two routes fill a queue that one runner empties. */
public final class SharedQueues {
    private static final Semaphore DONE = new Semaphore(0);

    public static void main(String[] args) {
        ActorRef actor = ActorSystem.create().actorOf(Props.create(Runner.class, Runner::new));
        Executor pool = Executors.newSingleThreadExecutor();
        Queue<Runnable> chores = new ConcurrentLinkedQueue<>();
        Runnable nextChore = () -> chores.remove().run();
        fill(MoreExecutors.newSequentialExecutor(pool));
        fill(task -> actor.tell(task, ActorRef.noSender()));
        fill(task -> {
            chores.add(task);
            pool.execute(nextChore);
        });
        System.exit(0);
    }

    private static void fill(Executor queue) {
        Semaphore full = new Semaphore(0);
        begin(queue, full);
        for (int i = 0; i < 10; i++) {
            order(queue);
        }
        for (int i = 0; i < 10; i++) {
            note(queue);
        }
        full.release();
        DONE.acquireUninterruptibly(20);
    }

    private static void begin(Executor queue, Semaphore full) {
        queue.execute(full::acquireUninterruptibly);
    }

    private static void order(Executor queue) {
        queue.execute(() -> {
            Work.order("tea");
            DONE.release();
        });
    }

    private static void note(Executor queue) {
        queue.execute(() -> {
            Work.note("tea");
            DONE.release();
        });
    }

    private static final class Runner extends AbstractActor {
        @Override
        public Receive createReceive() {
            return receiveBuilder().match(Runnable.class, Runnable::run).build();
        }
    }
}
