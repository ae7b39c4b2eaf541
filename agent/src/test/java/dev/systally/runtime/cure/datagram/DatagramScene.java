package dev.systally.runtime.cure.datagram;

import static org.assertj.core.api.Assertions.assertThat;

import dev.systally.runtime.cure.BatchCounts;
import dev.systally.runtime.cure.CureSettings;
import dev.systally.runtime.cure.FakeMemory;
import dev.systally.runtime.cure.HookedApplication;
import dev.systally.runtime.cure.Reason;
import dev.systally.runtime.fd.Descriptor;
import dev.systally.runtime.fd.Descriptors;
import dev.systally.runtime.label.Targets;
import java.io.FileDescriptor;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** Datagram batching behind the real hooks and over a fake kernel, with the test in the place of the timer's thread. */
abstract class DatagramScene {
    static final long DELAY = 1_000_000;
    static final int PORT = 8125;
    static final int PEER = FakeDatagramKernel.PEER;
    static final String CHANNEL = "sun/nio/ch/DatagramChannelImpl.";

    private static final FakeMemory MEMORY = FakeMemory.INSTANCE;
    private static final long NAME = MEMORY.allocate(8192);
    private static final long BYTES = NAME + 32;

    final FakeDatagramKernel kernel = new FakeDatagramKernel();

    /** The datagrams whose calls have returned, as the kernel's wire should come to list them. */
    final List<String> accepted = new ArrayList<>();

    HookedApplication application;
    DatagramCure cure;
    End socket;

    private int numbers = 100;
    private int sequence = 10_000;

    /** What the application's own native throws. */
    static final class Refused extends IOException {
        private static final long serialVersionUID = 1;
    }

    final class End {
        final Descriptor descriptor = Descriptors.put(new Descriptor(numbers++, Targets.UDP, null, true));
        final FileDescriptor file = MEMORY.wrap(descriptor.number);

        End connected() {
            kernel.connected.add(descriptor.number);
            return this;
        }

        /** To {@link #PEER} it names no address. */
        long send(int port, String text) throws IOException {
            MEMORY.putLong(NAME, 0x0100_007FL << 32 | (long) Character.reverseBytes((char) port) << 16 | 2);
            MEMORY.copy(text.getBytes(StandardCharsets.US_ASCII), 0, BYTES, text.length());
            String row = port == PEER ? "sun/nio/ch/DatagramDispatcher.write0" : CHANNEL + "send0(L";
            long result = application.call(row, file, null, BYTES, text.length(), port == PEER ? 0 : NAME, () -> {
                kernel.syscalls++;
                int error = kernel.take(port, text);
                if (error != 0 && error != DatagramKernel.EAGAIN) {
                    throw new Refused();
                }
                return error == 0 ? text.length() : -2;
            });
            if (result >= 0) {
                assertThat(result).isEqualTo(text.length());
                accepted.add(port + ":" + text);
            }
            return result;
        }

        long send(int port) throws IOException {
            return send(port, Integer.toString(sequence++));
        }

        End burst(int port, int count) throws IOException {
            for (int i = 0; i < count; i++) {
                assertThat(send(port)).isPositive();
            }
            return this;
        }

        /** Leaves datagrams held. */
        End holding(int port) throws IOException {
            burst(port, 20);
            assertThat(held()).isGreaterThan(10);
            return this;
        }

        void receive() throws IOException {
            application.call(CHANNEL + "receive0", file, null, 0, 0, 0, () -> 1);
        }

        /** Returns how many datagrams were held when the native ran. */
        long call(String row) throws IOException {
            long[] held = new long[1];
            application.call(row, file, null, 0, 0, 0, () -> {
                held[0] = held();
                return 0;
            });
            return held[0];
        }
    }

    @BeforeEach
    void start() throws IOException {
        BatchCounts.reset(BatchCounts.DATAGRAMS);
        application = new HookedApplication();
        cure = startCure(true);
        socket = new End();
    }

    DatagramCure startCure(boolean allowed) {
        CureSettings settings = new CureSettings(label -> allowed);
        settings.socketDelayNanos = DELAY;
        settings.size = 16_384;
        settings.namesTargets = true;
        return application.with(new DatagramCure(4, settings, kernel));
    }

    @AfterEach
    void stop() {
        kernel.room = Integer.MAX_VALUE;
        application.close();
    }

    int held() {
        return accepted.size() - kernel.wire.size();
    }

    BatchCounts counts() {
        return BatchCounts.of(BatchCounts.DATAGRAMS, "udp");
    }

    /** The thread waits for its next request. */
    void await() throws IOException {
        application.call("sun/nio/ch/EPoll.wait(IJ", null, null, 0, 0, 0, () -> 1);
    }

    void tick() {
        kernel.now += DELAY;
        cure.batching.timer.flush(Reason.TIMER);
    }

    void assertWhole() {
        assertThat(kernel.wire).isEqualTo(accepted);
        assertThat(counts().lostBytes()).isZero();
    }
}
