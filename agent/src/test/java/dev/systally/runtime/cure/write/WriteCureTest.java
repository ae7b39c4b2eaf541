package dev.systally.runtime.cure.write;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.systally.runtime.cure.FakeFiles;
import dev.systally.runtime.cure.FakeMemory;
import dev.systally.runtime.cure.HookedApplication;
import dev.systally.runtime.cure.PositionCure;
import dev.systally.weave.NativeTable;
import java.io.FileDescriptor;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class WriteCureTest {
    private static final String PATH = "/data/rows.csv";
    private static final byte[] ROW = "0123456789".getBytes();
    private static final IOException FULL = new IOException("No space left on device");

    private final WriteSettings settings = new WriteSettings(any -> true);
    private HookedApplication application;
    private FakeFiles kernel;
    private WriteCure cure;
    private int written;

    @BeforeEach
    void setUp() throws IOException {
        application = new HookedApplication();
        kernel = application.kernel;
        settings.logs = true;
        settings.files = true;
        settings.spooled = true;
        settings.size = 1000;
        settings.slots = 2;
        settings.delayNanos = TimeUnit.HOURS.toNanos(1);
        settings.address = FakeMemory.INSTANCE.allocate(2L * SpoolSlot.bytesFor(settings.size));
    }

    @AfterEach
    void tearDown() {
        application.close();
    }

    @Test
    void engagesAfterARunAndThenWritesOnceForEachFullBuffer() throws IOException {
        FileDescriptor file = start(PATH);
        write(file, 8 + 500);
        application.close(file);

        assertThat(kernel.count("write")).isEqualTo(8 + 5);
        assertThat(kernel.content(PATH)).hasSize(written);
    }

    @Test
    void backsOffWhereEachWriteIsFollowedByAReply() throws IOException {
        FileDescriptor file = start(PATH);
        FileDescriptor socket = application.socket();
        int held = 0;
        for (int i = 0; i < 3000; i++) {
            write(file, 1);
            held += isHolding() ? 1 : 0;
            application.write(socket, ROW);
            assertThat(isHolding()).isFalse();
        }

        assertThat(held).isBetween(1, 60);
    }

    @Test
    void aShortWriteIsFinished() throws IOException {
        FileDescriptor file = hot();
        kernel.mostAtOnce = 7;
        application.close(file);

        assertThat(kernel.content(PATH))
                .isEqualTo("0123456789".repeat(written / ROW.length).getBytes());
    }

    @Test
    void holdsNothingThatMayNotFit() throws IOException {
        kernel.free = 1 << 20;
        kernel.pipeHasRoom = false;
        FileDescriptor file = start(PATH);
        FileDescriptor stdout = application.stdout();
        for (int i = 0; i < 200; i++) {
            write(file, 1);
            application.write(stdout, ROW);
        }

        assertThat(kernel.count("write")).isEqualTo(400);
    }

    @Test
    void aBatchEndsWhereTheFileMust() throws IOException {
        kernel.largest = 305;
        write(start(PATH), 31);

        assertThat(kernel.count("write")).isEqualTo(8 + 2);
        assertThat(isHolding()).isFalse();
    }

    @Test
    void refusedBytesFailEachCallUntilTheyAreIn() throws IOException {
        FileDescriptor file = hot();
        kernel.failure = FULL;

        assertThatIOException().isThrownBy(() -> application.sync(file)).withMessage(FULL.getMessage());
        assertThatIOException().isThrownBy(() -> application.write(file, ROW));
        assertThatIOException().isThrownBy(() -> application.sync(file));
        kernel.failure = null;
        application.close(file);

        assertThat(isHolding()).isFalse();
        assertThat(cure.keepsBytes()).isFalse();
    }

    @Test
    void aReplyFailsOnceAndTheServiceGoesOn() throws IOException {
        FileDescriptor socket = application.socket();
        FileDescriptor file = hot();
        kernel.failure = FULL;

        assertThatIOException().isThrownBy(() -> application.write(socket, ROW)).withMessageContaining("earlier write");
        assertThatIOException().isThrownBy(() -> application.write(socket, ROW)).isSameAs(FULL);
        assertThatIOException().isThrownBy(() -> application.close(file));
        assertThat(cure.keepsBytes()).isTrue();
        assertThat(cure.isEmpty()).isTrue();
    }

    @Test
    void refusedBytesNeverLandInAFileThatIsBeingWrittenAnew() throws IOException {
        FileDescriptor file = hot();
        kernel.failure = FULL;
        assertThatIOException().isThrownBy(() -> application.sync(file));
        kernel.failure = null;
        kernel.put(PATH, new byte[0]);

        assertThatIOException().isThrownBy(() -> application.close(file));
        assertThat(kernel.content(PATH)).isEmpty();
        assertThat(cure.keepsBytes()).isTrue();
    }

    @Test
    void aStopWaitsForAFlushThatBlocks() throws Exception {
        hot();
        CountDownLatch gate = new CountDownLatch(1);
        kernel.gate = gate;
        CompletableFuture<Void> stop = CompletableFuture.runAsync(() -> cure.stop(Long.MAX_VALUE));
        kernel.blocked.await();
        assertThat(stop).isNotDone();
        gate.countDown();
        stop.get();

        assertThat(isHolding()).isFalse();
    }

    @Test
    void aStopWaitsForABatchThatIsBeginning() throws Exception {
        CompletableFuture<Boolean> emptyAfterStop = new CompletableFuture<>();
        Thread stopper = new Thread(() -> {
            cure.stop(Long.MAX_VALUE);
            emptyAfterStop.complete(cure.isEmpty());
        });
        kernel.onFreeBytes = () -> {
            stopper.start();
            while (stopper.isAlive() && stopper.getState() != Thread.State.TIMED_WAITING) {
                Thread.onSpinWait();
            }
        };
        write(start(PATH), 20);

        assertThat(emptyAfterStop.get(1, TimeUnit.MINUTES)).isTrue();
        assertThat(kernel.content(PATH)).hasSize(written);
    }

    @Test
    void aNativeWithNoStatedEffectIsABarrier() throws IOException {
        NativeTable.parse("class later/Jdk other\nstated * plain - ioctl none\nunstated * plain - ioctl\n");
        hot();

        application.call("later/Jdk.stated", null, null, 0, 0, 0, () -> 0);
        assertThat(isHolding()).isTrue();
        application.call("later/Jdk.unstated", null, null, 0, 0, 0, () -> {
            assertThat(isHolding()).isFalse();
            return 0;
        });
    }

    @Test
    void aNewFileTakesOneWriteForEachStretchHoweverItsWriterJumps() throws IOException {
        FileDescriptor file = startAtRandom();
        for (int i = 0; i < 30; i++) {
            application.seek(file, 500 + 10L * i);
            application.write(file, ROW);
            application.seek(file, i);
            application.write(file, new byte[] {(byte) i});
        }
        application.close(file);

        assertThat(kernel.count("pwrite")).isEqualTo(2);
        assertThat(kernel.count("seek")).isLessThanOrEqualTo(3);
        assertThat(kernel.content(PATH)).hasSize(800).startsWith(0, 1, 2, 3).endsWith(ROW);
    }

    @Test
    void inAnOlderFileWritesThatLieApartKeepTheirOrder() throws IOException {
        kernel.put(PATH, new byte[100_000]);
        FileDescriptor file = startAtRandom();
        for (int i = 0; i < 5; i++) {
            application.write(file, ROW);
        }
        assertThat(kernel.content(PATH)[49]).isZero();
        application.seek(file, 5000);
        application.write(file, ROW);

        assertThat(kernel.content(PATH)[49]).isEqualTo((byte) '9');
    }

    private FileDescriptor start(String path) throws IOException {
        cure = application.with(new WriteCure(0, settings, kernel, () -> {}));
        return application.append(path);
    }

    private FileDescriptor startAtRandom() throws IOException {
        application.with(new WriteCure(0, settings, kernel, () -> {}));
        application.with(new PositionCure(2, settings, kernel));
        return application.randomAccess(PATH, true);
    }

    private FileDescriptor hot() throws IOException {
        FileDescriptor file = start(PATH);
        write(file, 30);
        assertThat(isHolding()).isTrue();
        return file;
    }

    private void write(FileDescriptor file, int rows) throws IOException {
        for (int i = 0; i < rows; i++) {
            application.write(file, ROW);
            written += ROW.length;
        }
    }

    private boolean isHolding() {
        return kernel.content(PATH).length < written;
    }
}
