package dev.systally.tests.files;

import static dev.systally.tests.files.Scene.expect;
import static dev.systally.tests.files.Scene.expectEqual;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Map;
import java.util.logging.Level;

/** Whatever the process does to a file finds its earlier writes there. */
final class FileBarriers {
    private FileBarriers() {}

    private interface Use<T> {
        void of(T handle) throws Exception;
    }

    static void addTo(Map<String, Scene.Check> checks) {
        byPath(checks);
        byAnotherHandle(checks);
        byTheSameHandle(checks);
        byWritesThatAreNotHeld(checks);
        checks.put("askingWhetherItExistsIsNoBarrier", s -> s.expectNoBarrier(s.path.toFile()::exists));
        checks.put("readingAnotherFileIsNoBarrier", s -> {
            FileInputStream other = s.keep(new FileInputStream(otherFile(s).toFile()));
            s.expectNoBarrier(other::read);
        });
    }

    private static void byPath(Map<String, Scene.Check> checks) {
        checks.put("openingToReadIsNoBarrier", s -> s.expectNoBarrier(() -> s.keep(FileChannel.open(s.path))));
        checks.put(
                "aStreamOpenedLaterReadsEverything",
                s -> s.expectBarrier(() -> expectEqual(s.written(), (long) Files.readAllBytes(s.path).length)));
        checks.put("creatingAnotherFileFlushes", s -> s.expectBarrier(() -> otherFile(s)));
        checks.put("lookingUpAnotherFileIsNoBarrier", s -> {
            Path other = otherFile(s);
            long length = other.toFile().length();
            long modified = other.toFile().lastModified();
            s.expectNoBarrier(() -> {
                expectEqual(length, Files.size(other));
                expectEqual(length, other.toFile().length());
                expectEqual(modified, other.toFile().lastModified());
                expectEqual(0L, s.folder.resolve("missing").toFile().length());
            });
        });
        checks.put("aLookupThroughALinkFlushes", s -> {
            Path link = Files.createSymbolicLink(s.folder.resolve("link"), s.path);
            s.expectBarrier(() -> expectEqual(s.written(), Files.size(link)));
            s.expectBarrier(() -> expectEqual(s.written(), link.toFile().length()));
        });
        checks.put("aLookupByANameBeyondAsciiFlushes", s -> {
            Path link = Files.createLink(s.folder.resolve("r\u00e9sum\u00e9"), s.path);
            s.expectBarrier(() -> expectEqual(s.written(), link.toFile().length()));
        });
        checks.put("truncatingALogComesAfterItsEarlierLines", s -> {
            FileOutputStream out = s.stream();
            s.heat(new ProcessBarriers.Log(out, Level.INFO));
            long before = s.visible();
            otherFile(s);
            expectEqual(before, s.visible());
            s.keep(new FileOutputStream(s.path.toFile()));
            out.close();
            expectEqual(0L, s.visible());
        });
        checks.put("seekingBackAndReadingBackAreNoBarrier", s -> {
            RandomAccessFile file = s.keep(new RandomAccessFile(s.path.toFile(), "rw"));
            s.heat(Channels.newOutputStream(file.getChannel()));
            long before = s.visible();
            file.seek(s.written() - 2);
            file.write('!');
            file.seek(file.getFilePointer() - 1);
            expectEqual((int) '!', file.read());
            expectEqual(before, s.visible());
            file.close();
            expect(Files.readString(s.path).endsWith("!\n"), "the later write did not cover the earlier");
        });
        checks.put(
                "fileLengthFlushes",
                s -> s.expectBarrier(
                        () -> expectEqual(s.written(), s.path.toFile().length())));
        checks.put("filesSizeFlushes", s -> s.expectBarrier(() -> expectEqual(s.written(), Files.size(s.path))));
        checks.put("openingToTruncateComesAfterEarlierWrites", s -> {
            FileOutputStream out = s.hot();
            s.keep(new FileOutputStream(s.path.toFile()));
            out.close();
            expectEqual(0L, s.visible());
        });
        checks.put("copySeesEarlierWrites", s -> {
            s.hot();
            expectEqual(s.written(), s.visible(Files.copy(s.path, s.folder.resolve("copy"))));
        });
        checks.put("renameSeesEarlierWrites", s -> {
            s.hot();
            expect(s.path.toFile().renameTo(s.folder.resolve("moved").toFile()), "it was not renamed");
            expectEqual(s.written(), s.visible(s.folder.resolve("moved")));
        });
        checks.put("moveSeesEarlierWrites", s -> {
            s.hot();
            expectEqual(s.written(), s.visible(Files.move(s.path, s.folder.resolve("moved"))));
        });
        checks.put("deleteFlushes", s -> {
            Path link = Files.createLink(s.folder.resolve("link"), s.path);
            s.expectBarrier(() -> expect(link.toFile().delete(), "it was not deleted"));
        });
        checks.put("linkingFlushes", s -> s.expectBarrier(() -> Files.createLink(s.folder.resolve("link"), s.path)));
        checks.put("aTimeThatIsSetStays", s -> {
            FileOutputStream out = s.hot();
            expect(s.path.toFile().setLastModified(1_000_000), "it was not set");
            out.close();
            expectEqual(FileTime.fromMillis(1_000_000), Files.getLastModifiedTime(s.path));
        });
    }

    private static void byAnotherHandle(Map<String, Scene.Check> checks) {
        checks.put("readFlushes", onReader(FileInputStream::read));
        checks.put("availableFlushes", onReader(FileInputStream::available));
        checks.put("readAfterSkipFlushes", onReader(in -> expectEqual(2L, in.skip(1) + in.read(new byte[1]))));
        checks.put("channelReadFlushes", onChannel(file -> file.read(ByteBuffer.allocate(1))));
        checks.put("positionalReadFlushes", onChannel(file -> file.read(ByteBuffer.allocate(1), 0)));
        checks.put("scatteringReadFlushes", onChannel(file -> file.read(new ByteBuffer[] {ByteBuffer.allocate(1)})));
        checks.put("channelSizeFlushes", onChannel(FileChannel::size));
        checks.put("mapFlushes", onChannel(file -> file.map(FileChannel.MapMode.READ_ONLY, 0, 1)));
        checks.put("randomAccessLengthFlushes", s -> {
            RandomAccessFile file = s.keep(new RandomAccessFile(s.path.toFile(), "r"));
            s.expectBarrier(() -> expectEqual(s.written(), file.length()));
        });
        checks.put("setLengthComesAfterEarlierWrites", s -> {
            RandomAccessFile file = s.keep(new RandomAccessFile(s.path.toFile(), "rw"));
            FileOutputStream out = s.hot();
            file.setLength(5);
            out.close();
            expectEqual(5L, s.visible());
        });
        checks.put("readingAHardLinkFlushes", s -> {
            Path link = Files.createLink(s.folder.resolve("link"), s.path);
            s.expectBarrier(s.keep(new FileInputStream(link.toFile()))::read);
        });
        checks.put("transferSeesEarlierWrites", s -> {
            FileChannel from = s.keep(FileChannel.open(s.path));
            FileChannel to = s.keep(FileChannel.open(s.folder.resolve("copy"), CREATE, WRITE));
            s.expectBarrier(() -> expectEqual(s.written(), from.transferTo(0, Long.MAX_VALUE, to)));
        });
    }

    private static void byTheSameHandle(Map<String, Scene.Check> checks) {
        checks.put("positionCountsHeldBytes", s -> {
            FileChannel file = hotChannel(s);
            expectEqual(s.written(), file.position());
        });
        checks.put("seekComesAfterEarlierWrites", s -> {
            hotChannel(s).position(0).close();
            s.expectLines();
        });
        checks.put("truncateComesAfterEarlierWrites", s -> {
            hotChannel(s).truncate(s.written() - 1).close();
            expectEqual(s.written() - 1, s.visible());
        });
        checks.put("closeFlushes", s -> {
            s.hot().close();
            s.expectFlushed();
        });
        checks.put("closingItsChannelFlushes", s -> {
            s.hot().getChannel().close();
            s.expectFlushed();
        });
        checks.put("closingAnotherStreamOnItsDescriptorFlushes", s -> {
            new FileOutputStream(s.hot().getFD()).close();
            s.expectFlushed();
        });
    }

    private static void byWritesThatAreNotHeld(Map<String, Scene.Check> checks) {
        checks.put("positionalWriteComesAfterEarlierWrites", s -> {
            FileChannel file = hotChannel(s);
            file.write(ByteBuffer.wrap(new byte[] {'!'}), s.written() - 1);
            file.close();
            expect(Files.readString(s.path).endsWith("!"), "a held write replaced it");
        });
        checks.put("gatheringWriteKeepsItsPlace", s -> {
            hotChannel(s).write(new ByteBuffer[] {ByteBuffer.wrap(s.nextLine()), ByteBuffer.wrap(s.nextLine())});
            s.expectLines();
        });
        checks.put("largeWriteKeepsItsPlace", s -> {
            FileOutputStream out = s.hot();
            ByteBuffer many = ByteBuffer.allocate(10_000);
            while (many.remaining() > 100) {
                many.put(s.nextLine());
            }
            out.write(many.array(), 0, many.position());
            s.expectFlushed();
            s.expectLines();
        });
        checks.put("everyHandleOnAFileKeepsOneOrder", s -> {
            Path link = Files.createLink(s.folder.resolve("link"), s.path);
            FileChannel linked = s.keep(FileChannel.open(link, APPEND));
            FileOutputStream second = s.stream();
            FileOutputStream first = s.hot();
            for (int i = 0; i < 5; i++) {
                s.write(second, 30);
                s.write(Channels.newOutputStream(first.getChannel()), 30);
                s.write(Channels.newOutputStream(linked), 1);
                s.write(first, 30);
            }
            s.expectLines();
        });
    }

    static Path otherFile(Scene scene) throws IOException {
        return Files.writeString(scene.folder.resolve("other"), "other");
    }

    private static FileChannel hotChannel(Scene scene) throws IOException {
        FileChannel file = scene.keep(FileChannel.open(scene.path, READ, WRITE));
        scene.heat(Channels.newOutputStream(file));
        return file;
    }

    private static Scene.Check onReader(Use<FileInputStream> use) {
        return s -> {
            FileInputStream in = s.keep(new FileInputStream(s.path.toFile()));
            s.expectBarrier(() -> use.of(in));
        };
    }

    private static Scene.Check onChannel(Use<FileChannel> use) {
        return s -> {
            FileChannel file = s.keep(FileChannel.open(s.path, READ, WRITE));
            s.expectBarrier(() -> use.of(file));
        };
    }
}
