package dev.systally.tests.files;

import static dev.systally.tests.files.ReadScene.LENGTH;
import static dev.systally.tests.files.Scene.expect;
import static dev.systally.tests.files.Scene.expectEqual;
import static dev.systally.tests.files.Scene.expectThrows;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.FileChannel;
import java.nio.channels.Pipe;
import java.nio.channels.Selector;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** No read returns bytes older than the last thing that the process heard, and the position is always the true one. */
final class ReadRules {
    private final Map<String, Scene.Check> checks;

    private ReadRules(Map<String, Scene.Check> checks) {
        this.checks = checks;
    }

    static void addTo(Map<String, Scene.Check> checks) {
        ReadRules rules = new ReadRules(checks);
        rules.hearing();
        rules.ownWrites();
        rules.positions();
        rules.endsAndExclusions();
    }

    private void add(String name, ReadScene.Check check) {
        checks.put(name, scene -> check.run(new ReadScene(scene)));
    }

    private void hearing() {
        add("readingASocketDropsTheWindow", r -> {
            ServerSocket server = r.scene.keep(listen());
            r.scene.keep(connect(server)).getOutputStream().write(new byte[2000]);
            InputStream in = r.scene.keep(server.accept()).getInputStream();
            // Often enough to reach the fast path.
            for (int i = 0; i < 1000; i++) {
                in.read();
            }
            r.expectDrop(in::read);
        });
        add("acceptingDropsTheWindow", r -> {
            ServerSocket server = r.scene.keep(listen());
            r.scene.keep(connect(server));
            r.expectDrop(() -> r.scene.keep(server.accept()));
        });
        add("readingAPipeDropsTheWindow", r -> {
            Pipe pipe = Pipe.open();
            r.scene.keep(pipe.sink()).write(ByteBuffer.allocate(1));
            r.expectDrop(() -> r.scene.keep(pipe.source()).read(ByteBuffer.allocate(1)));
        });
        add("selectingDropsTheWindow", r -> r.expectDrop(r.scene.keep(Selector.open())::selectNow));
        add("theEndOfAChildDropsTheWindow", r -> {
            Path go = r.scene.folder.resolve("go");
            Process child =
                    new ProcessBuilder("sh", "-c", "until [ -e $0 ]; do sleep .01; done", go.toString()).start();
            r.expectDrop(() -> {
                r.scene.createFromOutside(go);
                child.waitFor();
            });
        });
        add("startingAThreadAsForASignalDropsTheWindow", r -> r.expectDrop(new Thread()::start));
        add("takingALockDropsTheWindow", r -> r.expectDrop(r.scene.keep(FileChannel.open(r.other(), WRITE))::lock));
        add("lookingUpAPathDropsTheWindow", r -> r.expectDrop(new File("/no-such-file")::exists));
        add("askingASizeDropsTheWindow", r -> r.expectDrop(r.file::length));
        add("readingAnotherFileDropsTheWindow", r -> {
            InputStream other = r.scene.keep(new FileInputStream(r.other().toFile()));
            r.expectDrop(other::read);
        });
        add("fillingAnotherWindowDropsTheWindow", r -> {
            RandomAccessFile other = r.scene.keep(new RandomAccessFile(r.other().toFile(), "r"));
            for (int i = 0; i < 20; i++) {
                other.read();
            }
            r.expectDrop(other::read);
        });
        add("writingAnotherFileOrASocketKeepsTheWindow", r -> {
            FileOutputStream other = r.scene.keep(new FileOutputStream(r.other().toFile()));
            var socket = r.scene.keep(connect(r.scene.keep(listen()))).getOutputStream();
            r.expectNoDrop(() -> {
                other.write(new byte[5000]);
                socket.write(1);
            });
        });
    }

    private void ownWrites() {
        add("aWriteThroughAnotherHandleIsRead", r -> {
            RandomAccessFile writer = r.scene.keep(new RandomAccessFile(r.path.toFile(), "rw"));
            r.expectOwnWriteSeen(() -> writer.write(nineties(5000)));
        });
        add("aHeldWriteThroughALinkIsRead", r -> {
            Path link = Files.createLink(r.scene.folder.resolve("link"), r.path);
            FileChannel writer = r.scene.keep(FileChannel.open(link, WRITE));
            for (int i = 0; i < 2000; i++) {
                writer.write(ByteBuffer.allocate(1), i % LENGTH);
            }
            r.expectOwnWriteSeen(() -> writer.write(ByteBuffer.wrap(nineties(LENGTH)), 0));
        });
        add("aTruncationIsSeen", r -> {
            FileChannel cutter = r.scene.keep(FileChannel.open(r.path, WRITE));
            r.goStale();
            cutter.truncate(0);
            expectEqual(-1, r.file.read());
        });
        add("aWriteToAMappingIsRead", r -> {
            FileChannel mapper = r.scene.keep(FileChannel.open(r.path, READ, WRITE));
            r.goStale();
            ByteBuffer mapped = mapper.map(FileChannel.MapMode.READ_WRITE, 0, LENGTH);
            r.file.read();
            mapped.put(nineties(LENGTH));
            expectEqual(99, r.file.read());
            r.expectNoWindow();
        });
    }

    private void positions() {
        add("aGatheringReadStartsAtTheTruePosition", r -> {
            long left = leftAfterAWindow(r);
            expectEqual(
                    left,
                    r.file.getChannel().read(new ByteBuffer[] {ByteBuffer.allocate(1), ByteBuffer.allocate(LENGTH)}));
        });
        add("aTransferStartsAtTheTruePosition", r -> {
            FileChannel copy = r.scene.keep(FileChannel.open(r.other(), WRITE));
            long left = leftAfterAWindow(r);
            expectEqual(left, copy.transferFrom(r.file.getChannel(), 0, LENGTH));
            expectEqual((long) LENGTH, r.file.getFilePointer());
        });
        add("availableAndSkipCountFromTheTruePosition", r -> {
            FileInputStream same = new FileInputStream(r.file.getFD());
            long left = leftAfterAWindow(r);
            expectEqual(5L, same.skip(5));
            expectEqual(left - 5, (long) same.available());
        });
        add("aLargeReadStartsAtTheTruePosition", r -> {
            long left = leftAfterAWindow(r);
            expectEqual(left, (long) r.file.read(new byte[1 << 20]));
        });
        checks.put("threadsThatShareAStreamEachGetBytesOfTheirOwn", ReadRules::share);
    }

    private static long leftAfterAWindow(ReadScene r) throws IOException {
        r.goStale();
        return LENGTH - r.file.getFilePointer();
    }

    private static void share(Scene s) throws Exception {
        int count = 100_000;
        ByteBuffer numbers = ByteBuffer.allocate(count * Integer.BYTES);
        for (int i = 0; i < count; i++) {
            numbers.putInt(i);
        }
        FileInputStream in =
                s.keep(new FileInputStream(Files.write(s.path, numbers.array()).toFile()));
        Callable<Long> reader = () -> {
            long sum = 0;
            // Large reads among the small ones send the position back and forth.
            byte[] bytes = new byte[20_000];
            for (int i = 1, got; (got = in.read(bytes, 0, i % 3000 == 0 ? bytes.length : Integer.BYTES)) > 0; i++) {
                for (int at = 0; at < got; at += Integer.BYTES) {
                    sum += ByteBuffer.wrap(bytes).getInt(at);
                }
            }
            return sum;
        };
        ExecutorService threads = Executors.newFixedThreadPool(4);
        long sum = 0;
        for (Future<Long> part : threads.invokeAll(Collections.nCopies(4, reader))) {
            sum += part.get();
        }
        threads.shutdown();
        expectEqual((long) count * (count - 1) / 2, sum);
    }

    private void endsAndExclusions() {
        add("theEndOfAFileIsNeverRemembered", r -> {
            r.goStale();
            r.file.seek(LENGTH);
            expectEqual(-1, r.file.read());
            r.scene.growFromOutside();
            expect(r.file.read() >= 0, "the file did not grow");
        });
        add("aReadAcrossTheWindowsEndIsWhole", r -> {
            r.goStale();
            r.scene.growFromOutside();
            r.file.seek(LENGTH - 1);
            expectEqual(2, r.file.read(new byte[2]));
        });
        add("aClosedStreamStillThrowsOnARead", r -> {
            r.goStale();
            r.file.close();
            expectThrows(IOException.class, r.file::read);
            expectThrows(IOException.class, () -> r.file.seek(1));
        });
        add("anInterruptStillClosesAChannel", r -> {
            FileChannel channel = r.file.getChannel();
            r.goStale();
            Thread.currentThread().interrupt();
            expectThrows(ClosedByInterruptException.class, () -> channel.read(ByteBuffer.allocate(1)));
            expect(Thread.interrupted() && !channel.isOpen(), "it is still open");
        });
        add("aLockedFileHasNoWindow", r -> {
            r.file.getChannel().lock(0, 1, true);
            r.expectNoWindow();
        });
        add("anExcludedFileHasNoWindow", ReadScene::expectNoWindow);
        checks.put("procHasNoWindow", s -> {
            RandomAccessFile io = s.keep(new RandomAccessFile("/proc/thread-self/io", "r"));
            String before = null;
            for (int i = 0; i < 20; i++) {
                io.seek(0);
                String now = io.readLine();
                expect(!now.equals(before), "the count of bytes read stood still");
                before = now;
            }
        });
    }

    private static byte[] nineties(int count) {
        byte[] bytes = new byte[count];
        Arrays.fill(bytes, (byte) 99);
        return bytes;
    }

    private static ServerSocket listen() throws IOException {
        return new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
    }

    private static Socket connect(ServerSocket server) throws IOException {
        return new Socket(server.getInetAddress(), server.getLocalPort());
    }
}
