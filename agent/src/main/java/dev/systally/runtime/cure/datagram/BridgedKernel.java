package dev.systally.runtime.cure.datagram;

import dev.systally.runtime.bridge.NativeBridge;
import dev.systally.runtime.count.Syscall;
import dev.systally.runtime.hook.Ledger;
import dev.systally.runtime.jvm.Platform;
import dev.systally.runtime.label.Targets;

/** Linux on x86-64, through the native bridge, which must have been loaded. */
public final class BridgedKernel extends DatagramKernel {
    private static final int POLL = 7;
    private static final int IOCTL = 16;
    private static final int GETPEERNAME = 52;
    private static final int GETSOCKOPT = 55;
    private static final int SENDMMSG = 307;

    private static final int MSG_DONTWAIT = 0x40;
    private static final int SIOCOUTQ = 0x5411;
    private static final int SOL_SOCKET = 1;
    private static final int SO_SNDBUF = 7;
    private static final int SO_DOMAIN = 39;

    /** Whether the kernel itself answers a sendmmsg, and not a seccomp filter. */
    public boolean canSend() {
        long result = send(-1, 0, 0);
        Ledger.own(Targets.UDP, Syscall.SEND);
        return result == -EBADF;
    }

    @Override
    protected long nanoTime() {
        return System.nanoTime();
    }

    @Override
    protected long allocate(int bytes) {
        return Platform.get().allocate(bytes);
    }

    @Override
    protected void free(long buffer) {
        Platform.get().free(buffer);
    }

    @Override
    long send(int socket, long headers, int count) {
        return NativeBridge.syscall(SENDMMSG, socket, headers, count, MSG_DONTWAIT, 0, 0);
    }

    @Override
    int family(int socket) {
        return ask(Syscall.GETSOCKOPT, socket, SO_DOMAIN);
    }

    @Override
    int sendBuffer(int socket) {
        return ask(Syscall.GETSOCKOPT, socket, SO_SNDBUF);
    }

    @Override
    int queued(int socket) {
        return ask(Syscall.IOCTL, socket, SIOCOUTQ);
    }

    @Override
    boolean isConnected(int socket) {
        return ask(Syscall.GETPEERNAME, socket, 0) >= 0;
    }

    /** Makes a call that fills in a number. Of a peer's address, only the family is asked for. */
    private int ask(Syscall syscall, int socket, int what) {
        Platform platform = Platform.get();
        long answer = platform.allocate(2L * Long.BYTES);
        try {
            long length = answer + Long.BYTES;
            platform.putLong(answer, 0);
            platform.putLong(length, syscall == Syscall.GETPEERNAME ? Short.BYTES : Integer.BYTES);
            long result;
            if (syscall == Syscall.GETSOCKOPT) {
                result = NativeBridge.syscall(GETSOCKOPT, socket, SOL_SOCKET, what, answer, length, 0);
            } else if (syscall == Syscall.IOCTL) {
                result = NativeBridge.syscall(IOCTL, socket, what, answer, 0, 0, 0);
            } else {
                result = NativeBridge.syscall(GETPEERNAME, socket, answer, length, 0, 0, 0);
            }
            Ledger.own(Targets.UDP, syscall);
            return (int) (result < 0 ? result : platform.getLong(answer));
        } finally {
            platform.free(answer);
        }
    }

    @Override
    void nap() {
        NativeBridge.syscall(POLL, 0, 0, 1, 0, 0, 0);
        Ledger.own(Targets.UDP, Syscall.POLL);
    }
}
