package dev.systally.runtime.cure.datagram;

import dev.systally.runtime.count.Syscall;
import dev.systally.runtime.cure.BatchCounts;
import dev.systally.runtime.cure.Reason;
import dev.systally.runtime.fd.Descriptor;
import dev.systally.runtime.fd.Descriptors;
import dev.systally.runtime.hook.Call;
import dev.systally.runtime.hook.Ledger;
import dev.systally.runtime.jvm.Faults;
import dev.systally.runtime.label.Target;

/**
 * The way of one socket's held datagrams to the kernel, under the outbox's lock. Any call here can overflow the stack,
 * so each step leaves a state that the next flush can go on from.
 */
final class UnsentDatagrams {
    /** An error may be left over from an earlier datagram. One that comes so often in a row is this datagram's own. */
    private static final int MOST_TRIES = 3;

    /** An unreachable port is always an earlier datagram's, and each of them may bring one. */
    private static final int MOST_UNREACHABLE = 4 * MessageVector.MOST;

    final MessageVector vector = new MessageVector();

    private final DatagramKernel kernel;
    private final Descriptor descriptor;
    private final DatagramAdmission admission;
    private final DatagramFailure failure;

    private Target target;
    private int sent;
    private int tries;

    /** After any trouble the rest go one by one, since only the first of a call has its error reported. */
    private boolean singly;

    /** Whether the last call stopped early, for a reason that it kept to itself. */
    private boolean cutShort;

    UnsentDatagrams(
            DatagramKernel kernel, Descriptor descriptor, DatagramAdmission admission, DatagramFailure failure) {
        this.kernel = kernel;
        this.descriptor = descriptor;
        this.admission = admission;
        this.failure = failure;
        target = descriptor.target;
    }

    /** Its flushes will count under this target. */
    void reset(long buffer, int size, Target countedAs) {
        vector.reset(buffer, size);
        target = countedAs;
        sent = 0;
        tries = 0;
        singly = false;
        cutShort = false;
    }

    /** Returns false if some are left, since the send buffer is full. */
    boolean send(Reason reason, BatchCounts counts) {
        if (Descriptors.find(descriptor.number) != descriptor) {
            // Native code has closed it unseen, and the number has been given out again.
            lose(vector.count, counts);
        }
        while (sent < vector.count) {
            int from = sent;
            int asked = singly ? 1 : vector.count - from;
            long began = kernel.nanoTime();
            long result = kernel.send(descriptor.number, vector.header(from), asked);
            // No call may come between the syscall and these lines, or the same datagrams could be sent again.
            sent += result > 0 ? (int) result : 0;
            tries = result > 0 ? 0 : tries;
            singly |= result != asked;
            boolean wasCutShort = cutShort;
            cutShort = result > 0 && result < asked;
            account(reason, counts, from, result, began);
            if (result == -DatagramKernel.EAGAIN) {
                return false;
            } else if (cutShort) {
                cutShort = !admission.space.isTight();
            } else if (result > 0 && wasCutShort) {
                // What stopped this datagram has gone, so it was the socket's pending error. Which one, nobody can
                // tell any more. Nearly always it is an unreachable port.
                refused(DatagramKernel.ECONNREFUSED, from, false, counts);
            } else if (result <= 0 && result != -DatagramKernel.EINTR) {
                boolean own = ++tries >= (result == -DatagramKernel.ECONNREFUSED ? MOST_UNREACHABLE : MOST_TRIES);
                refused((int) -result, from, own, counts);
            }
        }
        return true;
    }

    private void refused(int errno, int index, boolean own, BatchCounts counts) {
        long now = kernel.nanoTime();
        admission.refused(now);
        counts.whyNot = DatagramAdmission.REFUSED;
        if (!failure.isOwed()) {
            // An unconnected socket has no pending errors, so there only a datagram that is lost is news.
            boolean connected = kernel.isConnected(descriptor.number);
            if (connected || own) {
                failure.owe(errno, connected, vector.name(index), now);
            }
        }
        if (own) {
            lose(index + 1, counts);
        }
    }

    private void lose(int upTo, BatchCounts counts) {
        counts.lost(vector.bytes(sent, upTo));
        sent = upTo;
        tries = 0;
    }

    private void account(Reason reason, BatchCounts counts, int from, long result, long began) {
        try {
            counts.flushed(reason);
            long failed = result == -DatagramKernel.EAGAIN ? Call.WOULD_BLOCK : Call.FAILED;
            long outcome = result > 0 ? vector.bytes(from, sent) : failed;
            Ledger.flush(descriptor, target, Syscall.SEND, outcome, kernel.nanoTime() - began);
        } catch (RuntimeException | Error e) {
            Faults.RING[Faults.count++ & Faults.MASK] = e;
        }
    }
}
