package dev.systally.runtime.fd;

import dev.systally.runtime.request.Errand;
import dev.systally.runtime.request.Request;
import dev.systally.runtime.request.ThreadState;
import java.util.ArrayDeque;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/**
 * Who is waiting on a client's connection, where the client reads and writes on threads of its own.
 *
 * <p>No byte is looked at, so a read that brings several answers counts for the request that has waited longest. The
 * others keep their places until they end. While the connection carries one exchange at a time, every call is exact.
 */
public final class Conversation {
    private static final int MOST_WAITING = 128;

    /** Reads after a request's end that are still its own, or at least some request's. Later ones are the peer's pushes. */
    private static final int MOST_STRAGGLERS = 8;

    /** What says where an exchange begins. Each is surer than those before it, and silences them. */
    public enum Framing {
        /** A request writes for the first time, or after something was read. */
        TURNS,
        /** A command is handed to the connection. */
        COMMANDS,
        /** A probe that knows the protocol says so. */
        PROTOCOL
    }

    private volatile Framing framing = Framing.TURNS;

    /** Whether commands have been handed over since the last flush. */
    public volatile boolean unflushed;

    /** A place for each request, longest waiting first. */
    private final ArrayDeque<Asker> waiting = new ArrayDeque<>(4);

    /** Whom the last bytes were for, and so the rest of a long answer. */
    private @Nullable Asker answered;

    /** Whether they cannot have been for anyone else. */
    private boolean certain;

    private long reads;
    private int stragglers;

    /** The one that a connection has, or a new one. */
    public static Conversation on(Descriptor connection) {
        Conversation known = connection.conversation;
        if (known != null) {
            return known;
        }
        Errand.areRun = true;
        synchronized (connection) {
            Conversation first = connection.conversation;
            Conversation made = first == null ? new Conversation() : first;
            connection.conversation = made;
            return made;
        }
    }

    /** Counts an exchange that this thread begins, and returns whose it is. Null if a surer framing counts them. */
    public static @Nullable Errand begin(Descriptor connection, Framing framing) {
        Conversation conversation = on(connection);
        if (framing.compareTo(conversation.framing) < 0) {
            return null;
        }
        Errand errand = Errand.of(ThreadState.current());
        conversation.ask(errand, framing);
        errand.count(connection.target);
        return errand;
    }

    /** Notes that an answer is due, and counts nothing. */
    public synchronized void ask(Errand errand, Framing by) {
        if (framing != by) {
            framing = by;
        }
        Asker asker = find(errand.request);
        if (asker == null) {
            if (waiting.size() == MOST_WAITING) {
                waiting.removeFirst();
            }
            asker = new Asker(errand);
            waiting.addLast(asker);
        }
        asker.errand = errand;
        asker.unanswered++;
        asker.readsBefore = reads;
    }

    /** Whether what the request writes now would begin a turn, rather than go on with one. */
    public boolean beginsTurn(@Nullable Request request) {
        return framing == Framing.TURNS && !unflushed && isNewTurn(request);
    }

    private synchronized boolean isNewTurn(@Nullable Request request) {
        if (request == null && !waiting.isEmpty() && !waiting.getLast().hasEnded()) {
            // A body may come from a thread that works for nobody.
            return false;
        }
        Asker asker = find(request);
        return asker == null || asker.readsBefore != reads;
    }

    private @Nullable Asker find(@Nullable Request request) {
        for (Iterator<Asker> newest = waiting.descendingIterator(); newest.hasNext(); ) {
            Asker asker = newest.next();
            if (asker.errand.request == request) {
                return asker;
            }
        }
        return null;
    }

    /** Whose write it is, given whom the writing thread works for. A client may put a flush off, or join several. */
    public synchronized @Nullable Request writer(@Nullable Request ofThread) {
        if (waiting.isEmpty()) {
            return ofThread == null && answered != null && !answered.hasEnded() ? answered.errand.request : ofThread;
        }
        return ofThread != null && find(ofThread) != null ? ofThread : waiting.getLast().errand.request;
    }

    /** Whose read it was. */
    public synchronized @Nullable Request reader(boolean broughtBytes) {
        if (!broughtBytes) {
            return answered != null || waiting.isEmpty() ? lastAnswered() : waiting.getFirst().errand.request;
        }
        reads++;
        boolean alone = waiting.size() == 1 && framing == Framing.TURNS;
        while (waiting.size() > 1 && waiting.getFirst().hasEnded()) {
            waiting.removeFirst();
        }
        Asker first = waiting.pollFirst();
        if (first == null) {
            if (answered != null && answered.hasEnded()) {
                certain = false;
                answered = ++stragglers > MOST_STRAGGLERS ? null : answered;
            }
            return lastAnswered();
        }
        stragglers = 0;
        answered = first;
        certain = alone;
        if (--first.unanswered > 0) {
            waiting.addLast(first);
        }
        return first.errand.request;
    }

    private @Nullable Request lastAnswered() {
        return answered == null ? null : answered.errand.request;
    }

    /** What the bytes that were just read answer, unless that is only a guess. */
    public synchronized @Nullable Errand answered() {
        return certain && answered != null ? answered.errand : null;
    }

    private static final class Asker {
        Errand errand;
        int unanswered;
        long readsBefore;

        Asker(Errand errand) {
            this.errand = errand;
        }

        /** Background work has no end to go by, so it gives way to any request. */
        boolean hasEnded() {
            return errand.request == null || errand.request.isEnded();
        }
    }
}
