package dev.systally.runtime.fd;

import dev.systally.runtime.request.Errand;
import dev.systally.runtime.request.Request;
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

    /** What says where an exchange begins. Each is surer than those before it, and silences them. */
    public enum Framing {
        /** A request writes for the first time, or after something was read. */
        TURNS,
        /** A command is handed to the connection. */
        COMMANDS,
        /** A probe that knows the protocol says so. */
        PROTOCOL
    }

    public volatile Framing framing = Framing.TURNS;

    /** Whether commands have been handed over since the last flush. */
    public volatile boolean unflushed;

    /** A place for each request, longest waiting first. */
    private final ArrayDeque<Asker> waiting = new ArrayDeque<>(4);

    /** Whom the last bytes were for, and so the rest of a long answer. */
    private @Nullable Asker answered;

    /** Whether nobody else was waiting then. */
    private boolean certain;

    private long reads;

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

    /** Notes that an exchange begins. */
    public synchronized void ask(Errand errand) {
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
    public synchronized boolean beginsTurn(@Nullable Request request) {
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
            return ofThread == null ? stillAnswered() : ofThread;
        }
        return ofThread != null && find(ofThread) != null ? ofThread : waiting.getLast().errand.request;
    }

    /** Whose read it was. */
    public synchronized @Nullable Request reader(boolean broughtBytes) {
        if (!broughtBytes) {
            Request last = stillAnswered();
            return last != null || waiting.isEmpty() ? last : waiting.getFirst().errand.request;
        }
        reads++;
        boolean alone = waiting.size() == 1;
        while (waiting.size() > 1 && waiting.getFirst().hasEnded()) {
            waiting.removeFirst();
        }
        Asker first = waiting.pollFirst();
        if (first == null) {
            answered = stillAnswered() == null ? null : answered;
            return stillAnswered();
        }
        answered = first;
        certain = alone;
        if (--first.unanswered > 0) {
            waiting.addLast(first);
        }
        return first.errand.request;
    }

    private @Nullable Request stillAnswered() {
        return answered == null || answered.hasEnded() ? null : answered.errand.request;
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
