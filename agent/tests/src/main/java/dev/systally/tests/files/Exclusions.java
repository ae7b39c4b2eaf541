package dev.systally.tests.files;

import static dev.systally.tests.files.Scene.expect;
import static dev.systally.tests.files.Scene.expectEqual;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.file.StandardOpenOption.DSYNC;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.SYNC;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.SecureDirectoryStream;
import java.util.Map;
import java.util.Set;
import java.util.logging.Level;

/** What is never batched, and when batching gives up. */
final class Exclusions {
    private Exclusions() {}

    @SuppressWarnings("StreamResourceLeak") // The scene closes what it keeps.
    static void addTo(Map<String, Scene.Check> checks) {
        checks.put("syncOpenWritesThrough", openedWith(SYNC));
        checks.put("dsyncOpenWritesThrough", openedWith(DSYNC));
        checks.put("aSynchronousLogWritesThrough", s -> {
            RandomAccessFile file = s.keep(new RandomAccessFile(s.path.toFile(), "rwd"));
            OutputStream log = new ProcessBarriers.Log(new FileOutputStream(file.getFD()), Level.INFO);
            s.write(log, 100);
            s.expectFlushed();
        });
        checks.put("aSyncedFileWritesThroughEvenAfterReopening", s -> {
            FileOutputStream out = s.hot();
            out.getFD().sync();
            s.expectWriteThrough(out);
            out.close();
            s.expectWriteThrough(s.stream());
        });
        checks.put("aMappedFileWritesThroughAfterItsChannelIsClosed", s -> {
            FileOutputStream out = s.hot();
            try (FileChannel file = FileChannel.open(s.path, READ)) {
                file.map(FileChannel.MapMode.READ_ONLY, 0, 1);
            }
            s.expectWriteThrough(out);
        });
        checks.put("aLockedFileWritesThrough", s -> {
            FileOutputStream out = s.hot();
            s.keep(FileChannel.open(s.path, WRITE)).lock();
            s.expectWriteThrough(out);
        });
        checks.put("aDescriptorOfUnknownOriginWritesThrough", s -> {
            // It opens by openat, for which the agent has no path.
            var folder = (SecureDirectoryStream<Path>) s.keep(Files.newDirectoryStream(s.folder));
            s.expectWriteThrough(
                    s.keep(Channels.newOutputStream(folder.newByteChannel(s.path.getFileName(), Set.of(WRITE)))));
        });
        checks.put("aBusyHandleThatIsNotBatchedWritesAfterOneThatIs", s -> {
            RandomAccessFile file = s.keep(new RandomAccessFile(s.path.toFile(), "rw"));
            for (int i = 0; i < 1000; i++) {
                file.write(s.nextLine());
            }
            s.hot();
            // An overwrite, since a seek to the end would be a barrier of its own.
            file.write('l');
            s.expectFlushed();
        });
        checks.put("anExcludedFileWritesThrough", s -> s.expectWriteThrough(s.stream()));
        checks.put("procIsWrittenThrough", s -> {
            Path name = Path.of("/proc/thread-self/comm");
            OutputStream out = s.keep(new FileOutputStream(name.toFile()));
            // Each write replaces the thread's name, so two that were joined would show.
            for (int i = 0; i < 2000; i++) {
                out.write(("n" + i).getBytes(US_ASCII));
            }
            expectEqual("n1999\n", Files.readString(name));
        });
        checks.put("aDeviceIsWrittenThrough", s -> {
            OutputStream out = s.keep(new FileOutputStream("/dev/full"));
            for (int i = 0; i < 100; i++) {
                Scene.expectThrows(IOException.class, () -> out.write(1));
            }
        });
        checks.put("aTargetWhoseFlushesCarryTooLittleBacksOff", s -> {
            FileOutputStream out = s.hot();
            int held = 0;
            for (int i = 0; i < 200; i++) {
                s.write(out, 1);
                held += s.visible() < s.written() ? 1 : 0;
                expectEqual(s.written(), Files.size(s.path));
            }
            expect(held < 100, held + " of 200 lone writes were held");
        });
    }

    private static Scene.Check openedWith(OpenOption option) {
        return s -> {
            // Another handle makes the label hot, since each synchronous write is slow.
            s.hot().close();
            FileChannel file = s.keep(FileChannel.open(s.path, WRITE, option)).position(s.written());
            s.write(Channels.newOutputStream(file), 12);
            s.expectFlushed();
        };
    }
}
