package dev.systally.tests.sockets.scenario;

import static dev.systally.tests.sockets.scenario.Scenarios.background;
import static dev.systally.tests.sockets.scenario.Scenarios.check;

import dev.systally.tests.sockets.scenario.Scenarios.Scenario;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;

/** Traffic in which someone waits for the last write. The agent's counters tell how often it was kept waiting. */
final class Conversations {
    static final int ROUNDS = 500;

    static final Map<String, Scenario> ALL = Map.of(
            "oneWrite", listener -> sameThread(listener, 1),
            "headerThenBody", listener -> sameThread(listener, 2),
            "pipelined", listener -> sameThread(listener, 100),
            "oneWriteReaderThread", listener -> readerThread(listener, 1, false),
            "headerThenBodyReaderThread", listener -> readerThread(listener, 2, false),
            "pipelinedReaderThread", listener -> readerThread(listener, 30, false),
            "burstThenReaderThread", listener -> readerThread(listener, 4, true),
            "replyElsewhere", Conversations::replyElsewhere,
            "events", Conversations::events,
            "shortConnections", Conversations::shortConnections);

    private Conversations() {}

    private static void sameThread(Listener listener, int writes) throws Exception {
        try (Link link = listener.connect()) {
            link.sender.setNoDelay(true);
            Future<?> peer = answer(link, writes);
            for (int i = 0; i < ROUNDS; i++) {
                link.sendLines(writes);
                check(link.sender.read() == 1, "no reply");
            }
            peer.get();
        }
    }

    private static void readerThread(Listener listener, int writes, boolean burstFirst) throws Exception {
        try (Link link = listener.connect()) {
            link.sender.setNoDelay(true);
            Semaphore replies = new Semaphore(0);
            Future<?> reader = background(() -> {
                for (int i = 0; i < ROUNDS; i++) {
                    replies.release(link.sender.read());
                }
            });
            if (burstFirst) {
                Future<?> burst = background(() -> link.receive(5000 * Link.LINE));
                link.sendLines(5000);
                burst.get();
            }
            Future<?> peer = answer(link, writes);
            for (int i = 0; i < ROUNDS; i++) {
                link.sendLines(writes);
                replies.acquire();
            }
            peer.get();
            reader.get();
        }
    }

    /** Nothing is ever read on the socket: the answer comes by a way that no hook sees. */
    private static void replyElsewhere(Listener listener) throws Exception {
        try (Link link = listener.connect()) {
            link.sender.setNoDelay(true);
            Semaphore replies = new Semaphore(0);
            Future<?> peer = background(() -> {
                for (int i = 0; i < ROUNDS; i++) {
                    link.receive(3 * Link.LINE);
                    replies.release();
                }
            });
            for (int i = 0; i < ROUNDS; i++) {
                link.sendLines(3);
                replies.acquire();
            }
            peer.get();
        }
    }

    /** Server-sent events at 10 a second, each in eight writes, after a long run has shown that holding pays. */
    private static void events(Listener listener) throws Exception {
        try (Link link = listener.connect()) {
            link.sender.setNoDelay(true);
            link.sendLines(100);
            link.sender.socket().getInputStream().available();
            for (int i = 0; i < 5; i++) {
                Thread.sleep(100);
                link.sendLines(8);
                background(link::receiveSent).get();
            }
        }
    }

    /** Each is too short to prove itself, and gains only from what the earlier ones taught. */
    private static void shortConnections(Listener listener) throws Exception {
        for (int i = 0; i < 200; i++) {
            try (Link link = listener.connect()) {
                link.sendLines(16);
                link.sender.close();
                link.receiveSentThenEnd();
            }
        }
    }

    private static Future<?> answer(Link link, int writes) throws Exception {
        return background(() -> {
            for (int i = 0; i < ROUNDS; i++) {
                link.receive((long) writes * Link.LINE);
                link.reply();
            }
        });
    }
}
