package dev.systally.tests.files;

import static dev.systally.tests.files.Scene.expect;
import static dev.systally.tests.files.Scene.expectEqual;
import static dev.systally.tests.files.Scene.expectThrows;
import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.ClosedChannelException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** What stays true of a write that is held. */
final class Guarantees {
    private static final int WRITERS = 6;

    private Guarantees() {}

    static void addTo(Map<String, Scene.Check> checks) {
        contract(checks);
        checks.put("aFileThatIsOpenedAgainIsBatchedFromItsFirstWrite", s -> {
            s.hot().close();
            s.write(s.stream(), 1);
            s.expectHeld();
        });
        checks.put("anAbandonedStreamIsCollectedAndFlushed", s -> {
            s.heat(new FileOutputStream(s.path.toFile()));
            for (int i = 0; i < 2000 && s.visible() < s.written(); i++) {
                System.gc();
                Thread.sleep(10);
            }
            s.expectFlushed();
        });
        checks.put("aFlushKeepsTheInterruptFlagAndClosesNothing", s -> {
            FileOutputStream out = s.hot();
            Thread.currentThread().interrupt();
            s.write(out, 10_000);
            expectEqual(s.written(), s.path.toFile().length());
            expect(Thread.interrupted(), "the flag was cleared");
            out.getChannel().write(ByteBuffer.wrap(s.nextLine()));
            s.expectLines();
        });
        checks.put("withNoBufferFreeWritesGoThrough", Guarantees::manyFiles);
        checks.put("aStackOverflowAnywhereLosesNothing", Guarantees::overflow);
        checks.put("everyWriteThatReturnedSurvivesACloseByAnotherThread", Guarantees::closeUnderWriters);
    }

    private static void contract(Map<String, Scene.Check> checks) {
        checks.put("bytesAreCopiedBeforeTheWriteReturns", s -> {
            FileOutputStream out = s.hot();
            byte[] line = s.nextLine();
            byte[] padded = new byte[line.length + 6];
            System.arraycopy(line, 0, padded, 3, line.length);
            out.write(padded, 3, line.length);
            Arrays.fill(padded, (byte) '!');
            s.expectLines();
        });
        checks.put("badArgumentsStillThrow", s -> {
            FileOutputStream out = s.hot();
            expectThrows(IndexOutOfBoundsException.class, () -> out.write(new byte[4], 2, 3));
            expectThrows(IndexOutOfBoundsException.class, () -> out.write(new byte[4], -1, 1));
            expectThrows(IndexOutOfBoundsException.class, () -> out.write(new byte[4], 1, Integer.MAX_VALUE));
            expectThrows(NullPointerException.class, () -> out.write(null, 0, 1));
            s.expectLines();
        });
        checks.put("aClosedStreamStillThrows", s -> {
            FileOutputStream out = s.hot();
            out.close();
            s.hot();
            expectThrows(IOException.class, () -> out.write(1));
            expectThrows(ClosedChannelException.class, () -> out.getChannel().write(ByteBuffer.allocate(1)));
            s.expectLines();
        });
        checks.put("aDescriptorThatIsOpenForReadingStillThrows", s -> {
            s.hot().close();
            OutputStream out = new FileOutputStream(
                    s.keep(new FileInputStream(s.path.toFile())).getFD());
            expectThrows(IOException.class, () -> out.write(1));
        });
    }

    private static void manyFiles(Scene scene) throws IOException {
        List<Path> paths = new ArrayList<>();
        List<OutputStream> streams = new ArrayList<>();
        for (int i = 100; i < 140; i++) {
            paths.add(scene.folder.resolve("file-" + i));
            streams.add(scene.keep(Files.newOutputStream(scene.folder.resolve("file-" + i))));
        }
        for (OutputStream out : streams) {
            Lines.write(out, 0, 1500);
        }
        int whole = Lines.text(1500).length();
        long holding =
                paths.stream().filter(path -> scene.visible(path) < whole).count();
        expect(holding >= 30 && holding <= 32, holding + " files have a buffer");
        for (Path path : paths) {
            expectEqual(Lines.text(1500), Files.readString(path));
        }
    }

    /** On the way back from an overflow, each frame writes, so the stack runs out at every depth of the agent. */
    private static void overflow(Scene scene) throws Exception {
        FileOutputStream out = scene.stream();
        Diver diver = new Diver(out, scene.keep(new FileInputStream(scene.path.toFile())));
        Thread thread = new Thread(null, diver::diveOften, "diver", 256 << 10);
        thread.start();
        thread.join();
        out.close();
        byte[] bytes = Files.readAllBytes(scene.path);
        expect(diver.overflows > 0 && diver.next > 1000, "it did not get to write");
        expectEqual(diver.next, bytes.length);
        for (int i = 0; i < bytes.length; i++) {
            expectEqual((byte) i, bytes[i]);
        }
    }

    private static final class Diver {
        private final OutputStream out;
        private final FileInputStream in;
        int next;
        int overflows;

        Diver(OutputStream out, FileInputStream in) {
            this.out = out;
            this.in = in;
        }

        void diveOften() {
            for (int i = 0; i < 4; i++) {
                step();
                dive();
            }
        }

        @SuppressWarnings("InfiniteRecursion")
        private void dive() {
            try {
                dive();
            } catch (StackOverflowError e) {
                overflows++;
            }
            step();
        }

        private void step() {
            try {
                for (int i = 0; i < 8; i++) {
                    out.write(next);
                    next++;
                }
                in.available();
            } catch (StackOverflowError | IOException e) {
                overflows++;
            }
        }
    }

    /** The descriptor's number goes at once to another file, which must get none of the bytes. */
    private static void closeUnderWriters(Scene scene) throws Exception {
        ExecutorService threads = virtualIfPossible();
        for (int round = 10; round < 20; round++) {
            Path path = scene.folder.resolve("shared-" + round);
            Path bystander = scene.folder.resolve("bystander-" + round);
            // A channel's close waits for its writers. A stream's does not, so even a plain JVM can stray there.
            OutputStream out = Channels.newOutputStream(new FileOutputStream(path.toFile()).getChannel());
            CountDownLatch busy = new CountDownLatch(2);
            List<Future<Integer>> counts = new ArrayList<>();
            for (int writer = 0; writer < WRITERS; writer++) {
                counts.add(threads.submit(writer(out, (char) ('a' + writer), busy)));
            }
            busy.await();
            out.close();
            scene.keep(new FileOutputStream(bystander.toFile()));
            for (int writer = 0; writer < WRITERS; writer++) {
                int returned = counts.get(writer).get();
                int found = 0;
                for (String line : Files.readAllLines(path)) {
                    if (line.charAt(0) == 'a' + writer) {
                        expectEqual(found++, Integer.parseInt(line.substring(1)));
                    }
                }
                expect(found == returned || found == returned + 1, found + " lines of " + returned);
            }
            expectEqual(0L, Files.size(bystander));
        }
        threads.shutdown();
    }

    private static Callable<Integer> writer(OutputStream out, char name, CountDownLatch busy) {
        return () -> {
            int returned = 0;
            try {
                for (; returned < 3000; returned++) {
                    out.write((name + Integer.toString(returned) + '\n').getBytes(US_ASCII));
                    if (returned == 500) {
                        busy.countDown();
                    }
                }
                return returned;
            } catch (IOException closed) {
                return returned;
            }
        };
    }

    static ExecutorService virtualIfPossible() throws ReflectiveOperationException {
        return Runtime.version().feature() >= 21
                ? (ExecutorService) Executors.class
                        .getMethod("newVirtualThreadPerTaskExecutor")
                        .invoke(null)
                : Executors.newCachedThreadPool();
    }
}
