package dev.systally.runtime.hook;

import static org.assertj.core.api.Assertions.assertThat;

import dev.systally.runtime.count.Cell;
import dev.systally.runtime.count.Cells;
import dev.systally.runtime.count.Outcomes;
import dev.systally.runtime.cure.HookedApplication;
import dev.systally.runtime.fd.Descriptor;
import dev.systally.runtime.fd.Descriptors;
import dev.systally.runtime.jvm.Platform;
import dev.systally.runtime.label.Route;
import dev.systally.runtime.label.Routes;
import dev.systally.runtime.request.Request;
import dev.systally.runtime.request.ThreadState;
import java.io.FileDescriptor;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FastPathTest {
    private static final int CALLS = 20_000;
    private static final List<String> ROWS = List.of(
            "java/io/FileOutputStream.writeBytes",
            "java/io/FileInputStream.readBytes",
            "sun/nio/ch/FileDispatcherImpl.read0",
            "sun/nio/ch/FileDispatcherImpl.write0",
            "sun/nio/ch/FileDispatcherImpl.pread0",
            "sun/nio/ch/EPoll.wait(IJ");

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5})
    void countsAsTheSlowPathDoes(long seed) throws IOException {
        Map<String, String> slow = counts(seed, false);

        assertThat(counts(seed, true)).isEqualTo(slow).hasSizeGreaterThan(20);
    }

    private static Map<String, String> counts(long seed, boolean fast) throws IOException {
        Random random = new Random(seed);
        ThreadState thread = ThreadState.current();
        try (HookedApplication application = new HookedApplication()) {
            application.usesFastPath = fast;
            List<FileDescriptor> files = List.of(application.append("/a"), application.stdout(), application.socket());
            Descriptor connection = Descriptors.find(Platform.get().number(files.get(2)));
            for (int i = 0; i < CALLS; i++) {
                if (random.nextInt(100) == 0) {
                    if (thread.request() != null) {
                        thread.request().end();
                    }
                    int route = random.nextInt(3);
                    thread.workFor(route == 0 ? null : new Request(Routes.of("GET", "/route" + route)));
                    connection.request = random.nextBoolean() ? thread.request() : null;
                }
                call(application, random, files.get(random.nextInt(files.size())));
            }
            thread.workFor(null);
            assertThat(application.callsOnFastPath > CALLS / 10).isEqualTo(fast);
            return everythingButTimes();
        }
    }

    private static void call(HookedApplication application, Random random, FileDescriptor file) {
        String row = ROWS.get(random.nextInt(ROWS.size()));
        byte[] array = row.endsWith("Bytes") ? new byte[1 << random.nextInt(14)] : null;
        int size = array == null ? 1 << random.nextInt(18) : array.length;
        // From -3, NIO's codes: a signal, would block, and the end.
        long result = random.nextInt(5) == 0 ? random.nextInt(4) - 3 : random.nextInt(size);
        boolean fails = random.nextInt(50) == 0;
        try {
            application.call(row, row.contains("EPoll") ? null : file, array, 0, size, 0, () -> {
                if (fails) {
                    throw new IOException("Broken pipe");
                }
                return result;
            });
        } catch (IOException expected) {
            // It is counted as a failure.
        }
    }

    private static Map<String, String> everythingButTimes() {
        Map<String, String> counts = new TreeMap<>();
        for (Cell cell : Cells.all()) {
            String key = cell.route.template + " " + cell.target.label + " " + cell.syscall;
            counts.put(key, Arrays.toString(Arrays.copyOf(cell.read(), Outcomes.NANOS)));
        }
        for (Route route : Routes.all()) {
            counts.put(route.template, route.syscalls() + Arrays.toString(route.buckets()));
        }
        return counts;
    }
}
