package dev.systally.runtime.cure.socket;

import static org.assertj.core.api.Assertions.assertThat;

import dev.systally.runtime.cure.BatchCounts;
import dev.systally.runtime.cure.Reason;
import dev.systally.runtime.cure.outbound.TargetPacing;
import dev.systally.runtime.fd.Descriptor;
import dev.systally.runtime.fd.Descriptors;
import dev.systally.runtime.label.Targets;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;

/** Socket batching over a fake kernel, with the test in the place of the hooks and of the timer's thread. */
abstract class SocketScene {
    static final long DELAY = 1_000_000;
    static final int SIZE = 16_384;
    static final String ROW = "0123456789";

    private static final AtomicInteger NUMBERS = new AtomicInteger(5000);

    final FakeSocketKernel kernel = new FakeSocketKernel();
    final SocketBatching batching = new SocketBatching(kernel, DELAY, SIZE);
    final SocketThread thread = new SocketThread();

    /** The application's end of a connection, which does not block unless it is told to. */
    final class End {
        final FakeSocketKernel.Wire wire = kernel.new Wire();
        final Descriptor descriptor = new Descriptor(NUMBERS.incrementAndGet(), Targets.UNNAMED_SOCKET, null, true);
        final BatchCounts counts = BatchCounts.of("test", "socket " + descriptor.number);
        final BatchedSocket socket;

        /** The bytes of the writes that have returned. */
        final StringBuilder accepted = new StringBuilder();

        End() {
            descriptor.nonBlocking = true;
            kernel.wires.add(wire);
            socket = new BatchedSocket(batching, Descriptors.put(descriptor), new TargetPacing(counts, true));
        }

        End blocking() {
            descriptor.nonBlocking = false;
            return this;
        }

        End accepted() {
            descriptor.accepted = true;
            return this;
        }

        long write(SocketThread by, String text) throws IOException {
            long result = socket.write(by, kernel.new Text(text));
            if (result == BatchedSocket.PASS) {
                result = wire.take(text);
                socket.wrote(result, false);
            }
            accepted.append(text, 0, (int) Math.max(0, result));
            return result;
        }

        End rows(SocketThread by, int count) throws IOException {
            for (int i = 0; i < count; i++) {
                assertThat(write(by, ROW)).isEqualTo(ROW.length());
            }
            return this;
        }

        /** Leaves bytes held. */
        End holding(int count) throws IOException {
            rows(thread, count);
            assertThat(held()).isPositive();
            return this;
        }

        int held() {
            return accepted.length() - wire.received.length();
        }

        /** As the JDK's public close does. */
        void close() throws IOException {
            thread.closing = true;
            socket.close(thread);
            thread.end(true);
        }

        void assertWhole() {
            assertThat(wire.received.toString()).isEqualTo(accepted.toString());
            assertThat(counts.lostBytes()).isZero();
        }
    }

    /** Lets enough time pass for any batch or retry to be due. */
    void tick() {
        kernel.now += 100 * DELAY;
        batching.timer.flush(Reason.TIMER);
    }

    @AfterEach
    void stop() {
        batching.stop();
    }
}
