package dev.systally.runtime.cure.outbound;

/** The clock and the memory of a cure that holds what sockets send. */
public abstract class OutboundKernel {
    protected abstract long nanoTime();

    /** Returns the address of a buffer outside the heap. */
    protected abstract long allocate(int bytes);

    protected abstract void free(long buffer);
}
