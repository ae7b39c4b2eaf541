package dev.systally.runtime.cure.socket;

import dev.systally.runtime.cure.outbound.Holders;

/** What the stream sockets share from one start of batching to its stop. */
final class SocketBatching extends Holders {
    final SocketKernel kernel;
    final FlushWatchdog watchdog;

    SocketBatching(SocketKernel kernel, long delay, int size) {
        super(kernel, delay, size);
        this.kernel = kernel;
        watchdog = new FlushWatchdog(kernel, buffers);
    }

    @Override
    public void stop() {
        watchdog.stop();
        super.stop();
    }
}
