package dev.systally.install;

import dev.systally.collector.model.BatchTarget;
import dev.systally.config.Options;
import java.io.IOException;
import java.util.List;

/**
 * One kind of batching, from the first time that it is asked for until the agent stops. A change of options is a stop
 * and a start. Those calls come one at a time, on a thread that works for the agent.
 */
interface Batcher {
    /** Returns false, having said why, if it cannot batch. */
    boolean start(Options options) throws IOException, ReflectiveOperationException;

    /** Waits for the part of a start that goes on beside the application. */
    default void awaitStart() {}

    /** Whether that part has failed, and said why. Any thread may ask, at any time. */
    default boolean hasFailedToStart() {
        return false;
    }

    /** Delivers what is held, for as long as that takes, writes through from then on, and ends its threads. */
    void stop();

    /** After a stop, false while it has bytes that were refused, or a failure that the application has not met. */
    default boolean isEmpty() {
        return true;
    }

    /** The totals of every start so far. Any thread may ask, at any time. */
    List<BatchTarget> targets();
}
