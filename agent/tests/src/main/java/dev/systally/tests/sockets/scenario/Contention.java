package dev.systally.tests.sockets.scenario;

import static dev.systally.tests.sockets.scenario.Scenarios.background;

import dev.systally.tests.sockets.scenario.Scenarios.Scenario;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.concurrent.locks.LockSupport;

/** A write that has to wait for the timer's flush must leave its thread as it found it. */
final class Contention {
    static final Map<String, Scenario> ALL = Map.of(
            "gatheringNeighbours", Contention::gatheringNeighbours,
            "parkPermit", Contention::parkPermit);

    private static final int NEIGHBOURS = 8;
    private static final int WRITES = 400_000;

    private Contention() {}

    /** On JDK 21 the virtual threads of one carrier share a list of iovecs, so none may unmount inside a write. */
    private static void gatheringNeighbours(Listener listener) throws Exception {
        List<Future<?>> ends = new ArrayList<>();
        for (int i = 0; i < NEIGHBOURS; i++) {
            Link link = listener.connect();
            ends.add(background(() -> {
                try (Sender sender = link.sender) {
                    for (int write = 0; write < WRITES / NEIGHBOURS; write++) {
                        sender.write(link.next(5), link.next(11));
                    }
                }
            }));
            ends.add(background(() -> {
                try (link) {
                    link.receiveSentThenEnd();
                }
            }));
        }
        for (Future<?> end : ends) {
            end.get();
        }
    }

    /** It stalls if a write uses up the wake-up that was meant for the park after it. */
    private static void parkPermit(Listener listener) throws Exception {
        try (Link link = listener.connect()) {
            Future<?> peer = background(link::receiveSentThenEnd);
            for (int write = 0; write < WRITES; write++) {
                LockSupport.unpark(Thread.currentThread());
                link.sender.write(link.next(5), link.next(11));
                LockSupport.park();
            }
            link.sender.close();
            peer.get();
        }
    }
}
