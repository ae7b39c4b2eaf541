package dev.systally.runtime.fd;

import dev.systally.collector.term.Kind;
import dev.systally.runtime.count.Syscall;
import dev.systally.runtime.label.Appender;
import dev.systally.runtime.label.Route;
import dev.systally.runtime.label.Target;
import dev.systally.runtime.label.Targets;
import dev.systally.runtime.request.CureSlots;
import dev.systally.runtime.request.Request;
import dev.systally.runtime.request.RequestCarrier;
import dev.systally.runtime.request.ThreadState;
import jdk.internal.vm.annotation.ForceInline;
import org.jspecify.annotations.Nullable;

/**
 * One open file descriptor, from its opening to its close. When the kernel reuses the number, that is a new object. On
 * an accepted connection it also holds the calls that come before their request is known.
 */
public final class Descriptor extends RequestCarrier {
    /** Enough for a TLS handshake and a request's head. A connection that goes past it is not speaking HTTP/1. */
    private static final int MOST_HELD = 32;

    public final int number;

    /** A file's absolute path. For a descriptor of unknown origin, what /proc says, such as {@code pipe:[7]}. */
    public final @Nullable String path;

    /** Whether we saw it opened, and so know its flags. */
    public final boolean seenOpening;

    /** Of a file that we saw opened. */
    public int flags = OpenFlags.UNKNOWN;

    public volatile Target target;

    /** Whether it is a stream socket, of TCP or of the Unix domain. */
    public boolean stream;

    public boolean accepted;

    /** Whether SO_LINGER has been turned on. */
    public boolean lingers;

    public volatile boolean nonBlocking;

    // What the cures of files share: which file it leads to, and its position.
    public volatile @Nullable Object status;
    public volatile @Nullable Object cursor;

    /** What the cures keep here, by their slots. Only {@link #replaceCureState} changes it. */
    public volatile @Nullable Object[] cures = CureSlots.EMPTY;

    /** Whether it is the agent's jar, whichever thread reads it. */
    public boolean own;

    /** Whether its calls serve many requests at once, whichever of them the calling thread works for. */
    private boolean shared;

    /** The local port of a socket, once known. */
    public int port;

    /** Where the last seek led. Reads and writes do not move it. */
    public long lastSeek;

    /** On a client's socket: the {@link ThreadState#tag} of the thread that wrote and has read no answer, or 0. */
    public int askedBy;

    /** On a client's socket whose I/O a probe follows. */
    public volatile @Nullable Conversation conversation;

    private @Nullable Target asLog;

    public Descriptor(int number, Target target, @Nullable String path, boolean seenOpening) {
        this.number = number;
        this.target = target;
        this.path = path;
        this.seenOpening = seenOpening;
    }

    /** The connection that a request came on, if it has one to itself. */
    public static @Nullable Descriptor of(@Nullable Request request) {
        return request == null ? null : (Descriptor) request.connection();
    }

    /** What the cure in this slot keeps here. */
    @ForceInline
    public @Nullable Object cureState(int slot) {
        return cures[slot];
    }

    /** Changes it only if it is still what the caller saw, and says whether it was. */
    public synchronized boolean replaceCureState(int slot, @Nullable Object seen, @Nullable Object state) {
        if (cures[slot] != seen) {
            return false;
        }
        cures = CureSlots.with(cures, slot, state);
        return true;
    }

    /** The target of a write by this thread. A file that an appender has written is its log from then on. */
    public Target targetFor(ThreadState thread) {
        Appender appender = thread.appender;
        Target plain = target;
        if (appender == null || plain.appender == appender || plain.kind == Kind.PIPE || plain.kind == Kind.OTHER) {
            return plain;
        }
        Target log = asLog;
        if (log == null || log.appender != appender) {
            log = appender.output(plain, path);
            asLog = log;
        }
        if (plain.kind == Kind.FILE && number >= 0 && !own) {
            target = log;
        }
        return log;
    }

    /** Whether it is a stream socket that no listener accepted. One that reads or writes has then been connected to a peer. */
    @ForceInline
    public boolean isClient() {
        return stream && !accepted;
    }

    /** A connection's calls belong to its request whichever thread makes them. */
    public @Nullable Request requestOr(ThreadState thread) {
        Request served = request;
        return served != null || shared ? served : thread.request();
    }

    /** Whether it is a server's connection whose next read, which cannot wait, is likely to begin a request. */
    @ForceInline
    public boolean awaitsRequest(ThreadState thread) {
        return accepted && nonBlocking && requestOr(thread) == null && mayHold();
    }

    public boolean mayHold() {
        // An accept that was already waiting at an attach goes unseen, so a socket from nowhere may be a client's.
        boolean fromClient = accepted || (!seenOpening && number >= 0 && target == Targets.UNNAMED_SOCKET);
        return fromClient && Request.expected && heldCalls <= MOST_HELD;
    }

    /** Whether this call should wait for the next request on the connection. */
    public boolean holdsForRequest(Syscall syscall) {
        if (!mayHold() || !syscall.carriesBytes()) {
            return false;
        }
        if (++heldCalls > MOST_HELD) {
            release(Route.BACKGROUND);
            return false;
        }
        return true;
    }

    /** Says that the connection now serves many requests or none, as with HTTP/2 or a WebSocket. */
    public void share() {
        heldCalls = MOST_HELD + 1;
        shared = true;
        request = null;
        release(Route.BACKGROUND);
    }

    /** Whether we saw it opened for reading alone. */
    @ForceInline
    public boolean onlyReads() {
        return (flags & (OpenFlags.WRONLY | OpenFlags.RDWR)) == 0;
    }

    /** Whether lseek works on it. */
    public boolean isSeekable() {
        return path != null && path.startsWith("/") && (!path.startsWith("/dev/") || path.startsWith("/dev/shm/"));
    }
}
