package dev.systally.runtime.hook;

import dev.systally.collector.term.Kind;
import dev.systally.runtime.count.Outcomes;
import dev.systally.runtime.count.Syscall;
import dev.systally.runtime.fd.Descriptor;
import dev.systally.runtime.fd.Descriptors;
import dev.systally.runtime.jvm.Platform;
import dev.systally.runtime.label.RecentPaths;
import dev.systally.runtime.label.Targets;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.DatagramPacket;
import java.net.SocketOptions;

/** Counts the natives that branch or loop, by working out from their operands and result what they must have done. */
final class CompoundCalls {
    /** JDK 11's java.net.Socket sends at most this much at a time. */
    private static final int SEND_CHUNK = 128 * 1024;

    private CompoundCalls() {}

    static void count(Call call) {
        switch (call.method.rule) {
            case SEEK:
            case SKIP:
            case STATUS:
            case LENGTH:
            case MODIFIED:
                Ledger.row(call);
                break;
            case AVAILABLE:
                Ledger.row(call);
                Ledger.times(
                        call, call.descriptor.isSeekable() ? Syscall.SEEK : Syscall.IOCTL, call.result < 0 ? 0 : 1);
                break;
            case THREAD:
                ThreadCalls.thread(call);
                break;
            case PROCESS:
                ThreadCalls.process(call);
                break;
            case LIST:
                DirectoryReads.list(call);
                break;
            case READDIR:
                DirectoryReads.read(call);
                break;
            case CLOSEDIR:
                DirectoryReads.close(call);
                break;
            case REALPATH:
                realpath(call);
                break;
            case TRANSFER:
                transfer(call);
                break;
            case COPY:
                copy(call);
                break;
            case POLL_CONNECT:
                Ledger.one(call, Syscall.POLL, call.result > 0 || call.thrown != null ? Outcomes.DONE : Outcomes.EMPTY);
                Ledger.times(call, Syscall.GETSOCKOPT, call.result > 0 || call.thrown != null ? 1 : 0);
                break;
            case TIMED_READ:
                timedRead(call);
                break;
            case RECEIVED:
                // Netty returns the sender, or null if there was no datagram. Its size is not visible here.
                Ledger.one(
                        call,
                        Syscall.RECV,
                        call.result > 0 ? Outcomes.DONE : call.result == 0 ? Outcomes.WOULD_BLOCK : Outcomes.FAILED);
                break;
            case CHUNKED_SEND:
                send(call);
                break;
            case SET_OPTION:
                // The timeout is kept in Java.
                Ledger.times(call, Syscall.SETSOCKOPT, call.at == SocketOptions.SO_TIMEOUT ? 0 : 1);
                break;
            case GET_OPTION:
                Ledger.times(call, call.at == SocketOptions.SO_BINDADDR ? Syscall.GETSOCKNAME : Syscall.GETSOCKOPT, 1);
                break;
            default:
                break;
        }
    }

    /** glibc tries readlink on each name in the path, which fails on all that are not links. */
    private static void realpath(Call call) {
        String path = call.path();
        if (path == null) {
            return;
        }
        if (!path.startsWith("/")) {
            Ledger.one(call, Syscall.GETCWD, Outcomes.DONE);
        }
        int slot = Repeats.lookup(call, RecentPaths.REAL_PATH, Outcomes.FAILED);
        for (int start = 0; start < path.length(); ) {
            int slash = path.indexOf('/', start);
            int end = slash < 0 ? path.length() : slash;
            if (!path.regionMatches(start, "..", 0, end - start)) {
                Ledger.one(call, Syscall.READLINK, slot);
            }
            start = end + 1;
        }
    }

    /** From JDK 21, transferTo tries copy_file_range first, which only takes files, and does nothing for appending. */
    private static void transfer(Call call) {
        if (call.flags != 0) {
            return;
        }
        if (call.descriptor.target.kind == Kind.SOCKET || !call.descriptor.isSeekable()) {
            Ledger.io(call, Syscall.SENDFILE, Call.FAILED);
        }
        Ledger.io(call, Syscall.SENDFILE, call.result);
    }

    /**
     * Files.copy loops until a call gives 0, through a buffer of the given size or else inside the kernel. It returns no
     * byte count, so this takes one fstat of its own.
     */
    private static void copy(Call call) {
        Syscall last = call.size > 0 ? Syscall.READ : Syscall.SENDFILE;
        long left;
        try {
            Ledger.own(Targets.UNNAMED_FILE, Syscall.STAT);
            left = Platform.get().size(Platform.get().wrap(call.descriptor.number));
        } catch (IOException e) {
            left = 0;
        }
        Descriptor destination = call.descriptor;
        Descriptor source = call.size > 0 ? Descriptors.of((int) call.at, call.thread, destination) : destination;
        long chunk = call.size > 0 ? call.size : Integer.MAX_VALUE;
        for (; left > 0; left -= chunk) {
            call.descriptor = source;
            Ledger.io(call, last, Math.min(left, chunk));
            if (call.size > 0) {
                call.descriptor = destination;
                Ledger.io(call, Syscall.WRITE, Math.min(left, chunk));
            }
        }
        call.descriptor = source;
        Ledger.io(call, last, Math.min(0, call.result));
        call.descriptor = destination;
    }

    /** With a timeout, in the flags, it polls first. */
    private static void timedRead(Call call) {
        boolean timedOut = call.thrown instanceof InterruptedIOException;
        if (call.flags > 0) {
            Ledger.one(call, Syscall.POLL, timedOut ? Outcomes.EMPTY : Outcomes.DONE);
        }
        if (!timedOut) {
            Object packet = call.result < 0 ? null : call.object;
            Ledger.io(call, Syscall.RECV, packet == null ? call.result : ((DatagramPacket) packet).getLength());
        }
    }

    private static void send(Call call) {
        if (call.result < 0) {
            Ledger.io(call, Syscall.SEND, call.result);
        } else if (call.object instanceof DatagramPacket) {
            Ledger.io(call, Syscall.SEND, ((DatagramPacket) call.object).getLength());
        } else {
            for (long left = call.size; left > 0; left -= SEND_CHUNK) {
                Ledger.io(call, Syscall.SEND, Math.min(left, SEND_CHUNK));
            }
        }
    }
}
