package dev.systally.runtime.cure.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.systally.runtime.cure.CureSettings;
import dev.systally.runtime.cure.FakeFiles;
import dev.systally.runtime.cure.HookedApplication;
import dev.systally.runtime.cure.PositionCure;
import dev.systally.runtime.request.ThreadState;
import java.io.FileDescriptor;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class ReadCureTest {
    private static final String PATH = "/data/table.bin";

    private final CureSettings settings = new CureSettings(any -> true);
    private final byte[] content = new byte[1 << 20];
    private final byte[] four = new byte[4];
    private HookedApplication application;
    private FakeFiles kernel;
    private PositionCure positions;

    @BeforeEach
    void setUp() throws IOException {
        application = new HookedApplication();
        kernel = application.kernel;
        new Random(1).nextBytes(content);
        kernel.put(PATH, content);
        settings.reads = true;
        settings.size = 64 << 10;
        settings.delayNanos = TimeUnit.HOURS.toNanos(1);
    }

    @AfterEach
    void tearDown() {
        application.close();
    }

    @Test
    void windowsGrowWhileTheyAreUsedUp() throws IOException {
        FileDescriptor file = start();
        for (int at = 0; at < content.length; at += four.length) {
            expectRead(file, at);
        }

        assertThat(application.read(file, four)).isEqualTo(-1);
        assertThat(kernel.calls).hasSizeLessThanOrEqualTo(2 + 2 + 16 + 1);
    }

    @Test
    void aSeekAndAReadFarFromTheLastAreOnePread() throws IOException {
        FileDescriptor file = start();
        Random random = new Random(2);
        for (int i = 0; i < 2000; i++) {
            int at = random.nextInt(content.length - four.length);
            application.seek(file, at);
            expectRead(file, at);
        }

        assertThat(kernel.calls).hasSizeLessThan(2010);
    }

    @Test
    void backsOffAndReturnsToTheFastPathWhereOtherInputComesBetween() throws IOException {
        FileDescriptor file = start();
        FileDescriptor socket = application.socket();
        int onFastPath = 0;
        for (int at = 0; at < 200_000; at += four.length) {
            int earlier = application.callsOnFastPath;
            expectRead(file, at);
            onFastPath += application.callsOnFastPath - earlier;
            application.read(socket, four);
        }

        assertThat(kernel.count("pread") + kernel.count("seek")).isLessThan(100);
        assertThat(onFastPath).isGreaterThan(47_500);
    }

    @Test
    void aLongRestGoesOnInTheNextFileAndEndsThere() throws IOException {
        application.close(start());
        FileDescriptor socket = application.socket();
        long triesInFirstHalf = 0;
        for (int opened = 0; opened < 400; opened++) {
            triesInFirstHalf = opened == 200 ? kernel.count("pread") : triesInFirstHalf;
            FileDescriptor file = application.randomAccess(PATH, false);
            for (int at = 0; at < 400; at += four.length) {
                expectRead(file, at);
                application.read(socket, four);
            }
            application.close(file);
        }

        assertThat(kernel.count("pread") - triesInFirstHalf).isBetween(1L, 40L);
    }

    @Test
    void anErrorBelongsToTheReadThatWouldHaveMetIt() throws IOException {
        FileDescriptor file = engaged();
        application.seek(file, 500_000);
        kernel.failure = new IOException("Input/output error");

        assertThatIOException().isThrownBy(() -> application.read(file, four)).isSameAs(kernel.failure);
        assertThat(kernel.calls).endsWith("pread", "seek", "read");
        kernel.failure = null;
        expectRead(file, 500_000);
    }

    @Test
    void withNoBufferFreeAReadGoesStraightThrough() throws IOException {
        FileDescriptor file = engaged();
        List<WindowBuffer> taken = new ArrayList<>();
        for (WindowBuffer buffer = WindowBuffer.claim(); buffer != null; buffer = WindowBuffer.claim()) {
            taken.add(buffer);
        }
        try {
            expectRead(file, 40);
            assertThat(kernel.calls).endsWith("seek", "read");
        } finally {
            taken.forEach(WindowBuffer::unlock);
        }
    }

    @Test
    @Timeout(60)
    void aWindowIsDroppedWithAge() throws IOException {
        settings.delayNanos = TimeUnit.MILLISECONDS.toNanos(5);
        FileDescriptor file = engaged();
        kernel.put(PATH, new byte[100]);
        do {
            application.seek(file, 40);
            application.read(file, four);
        } while (four[0] != 0 || four[1] != 0);

        assertThat(four).containsOnly(0);
    }

    @Test
    void filesThatEndAfterAFewReadsAreSoonLeftAlone() throws IOException {
        kernel.put(PATH, new byte[2 * four.length]);
        application.close(start());
        for (int opened = 0; opened < 100; opened++) {
            FileDescriptor file = application.randomAccess(PATH, false);
            for (int read = 0; read < 3; read++) {
                application.read(file, four);
            }
            application.close(file);
        }

        assertThat(kernel.count("read")).isEqualTo(299);
    }

    @Test
    void aNetworkFileSystemIsLeftAlone() throws IOException {
        kernel.fileSystem = "nfs4";
        FileDescriptor file = start();
        for (int at = 0; at < 400; at += four.length) {
            expectRead(file, at);
        }

        assertThat(kernel.calls).hasSize(100).containsOnly("read");
    }

    @Test
    void theKernelHasThePositionBackAtAStop() throws IOException {
        FileDescriptor file = engaged();
        assertThat(kernel.position(file)).isLessThan(40);
        positions.release(true);

        assertThat(kernel.position(file)).isEqualTo(40);
    }

    /** As when a thread of ours has the application's class loader read a jar. */
    @Test
    void theAgentsOwnCallsOnTheSameDescriptorLeaveItsPositionTrue() throws IOException {
        FileDescriptor file = engaged();
        byte[] large = new byte[32 << 10];
        application.seek(file, 0);
        application.read(file, large);
        ThreadState.current().agent++;
        try {
            application.seek(file, 500_000);
            expectRead(file, 500_000);
        } finally {
            ThreadState.current().agent--;
        }
        for (int at : new int[] {8, large.length}) {
            application.seek(file, at);
            application.read(file, large);

            assertThat(large).isEqualTo(Arrays.copyOfRange(content, at, at + large.length));
        }
    }

    private FileDescriptor start() throws IOException {
        application.with(new ReadCure(1, settings, kernel));
        positions = application.with(new PositionCure(2, settings, kernel));
        return application.randomAccess(PATH, false);
    }

    /** It is at 40 then. */
    private FileDescriptor engaged() throws IOException {
        FileDescriptor file = start();
        for (int at = 0; at < 40; at += four.length) {
            expectRead(file, at);
        }
        return file;
    }

    private void expectRead(FileDescriptor file, int at) throws IOException {
        if (application.read(file, four) != four.length || four[0] != content[at] || four[3] != content[at + 3]) {
            throw new AssertionError("wrong bytes at " + at);
        }
    }
}
