package dev.systally.tests.counting;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.File;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.concurrent.ExecutionException;

/** The calls on files, failing ones and ones that never reach the kernel included. */
@SuppressWarnings({"ReturnValueIgnored", "CheckReturnValue"})
final class FileCalls {
    private final Path folder;
    private final Path data;
    private final Path crowded;

    FileCalls(Path folder) throws IOException {
        this.folder = folder;
        data = folder.resolve("data");
        crowded = Files.createDirectory(folder.resolve("crowded"));
        // Long names, so that reading this directory takes more than one buffer.
        for (int i = 0; i < 200; i++) {
            Files.createFile(crowded.resolve(i + "n".repeat(200)));
        }
    }

    void streams() throws IOException {
        FileOutputStream out = new FileOutputStream(data.toFile());
        out.write(7);
        out.write(new byte[20_000]);
        out.write(new byte[100], 10, 33);
        out.write(new byte[0]);
        out.getFD().sync();
        out.close();
        out.close();
        try {
            out.write(1);
            throw new AssertionError("a closed stream took a byte");
        } catch (IOException expected) {
            // No syscall was made.
        }
        try (FileInputStream in = new FileInputStream(data.toFile())) {
            in.read();
            in.read(new byte[0]);
            in.read(new byte[100]);
            in.available();
            in.skip(10);
            in.readAllBytes();
            in.read();
        }
        try {
            new FileInputStream(folder.resolve("missing").toFile()).close();
            throw new AssertionError("a missing file was opened");
        } catch (FileNotFoundException expected) {
            // One failed open.
        }
    }

    void randomAccess() throws IOException {
        try (RandomAccessFile file =
                new RandomAccessFile(folder.resolve("random").toFile(), "rw")) {
            file.write(new byte[300]);
            file.writeInt(5);
            file.writeBytes("text");
            file.seek(2);
            file.read();
            file.read(new byte[50]);
            file.getFilePointer();
            file.length();
            file.setLength(100);
        }
    }

    void channels() throws IOException, InterruptedException, ExecutionException {
        try (FileChannel channel = FileChannel.open(data, READ, WRITE);
                FileChannel copy = FileChannel.open(folder.resolve("copy"), CREATE, READ, WRITE)) {
            channel.write(ByteBuffer.allocate(10));
            channel.write(new ByteBuffer[] {ByteBuffer.allocate(5), ByteBuffer.allocateDirect(6)});
            channel.write(ByteBuffer.allocate(12), 100);
            channel.position(0);
            channel.read(ByteBuffer.allocate(9));
            channel.read(new ByteBuffer[] {ByteBuffer.allocate(3), ByteBuffer.allocate(4)});
            channel.read(ByteBuffer.allocate(8), 50);
            channel.size();
            channel.force(true);
            channel.force(false);
            channel.lock().release();
            channel.transferTo(0, 1000, copy);
            channel.map(FileChannel.MapMode.READ_WRITE, 0, 4096).force();
            channel.truncate(15_000);
        }
        try (AsynchronousFileChannel channel = AsynchronousFileChannel.open(data, READ, WRITE)) {
            channel.write(ByteBuffer.allocate(21), 0).get();
            channel.read(ByteBuffer.allocate(22), 0).get();
        }
    }

    void oldMetadata() throws IOException {
        File file = folder.resolve("old").toFile();
        File renamed = folder.resolve("renamed").toFile();
        file.exists();
        file.createNewFile();
        file.createNewFile();
        file.isFile();
        file.length();
        file.lastModified();
        file.canRead();
        file.setLastModified(1000);
        file.setWritable(true);
        file.getFreeSpace();
        file.getCanonicalPath();
        file.renameTo(renamed);
        renamed.delete();
        crowded.toFile().list();
        crowded.toFile().mkdir();
    }

    void newMetadata() throws IOException {
        Path file = Files.write(folder.resolve("new"), new byte[9000]);
        Files.readAllBytes(file);
        Files.exists(file);
        Files.exists(folder.resolve("missing"));
        Files.isDirectory(file);
        Files.isReadable(file);
        Files.readAttributes(file, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
        Files.setLastModifiedTime(file, FileTime.fromMillis(1000));
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
        file.toRealPath();
        Path link = Files.createSymbolicLink(folder.resolve("link"), file);
        Files.readSymbolicLink(link);
        Files.delete(link);
        Files.delete(Files.createLink(link, file));
        Files.delete(Files.copy(file, link));
        Files.delete(Files.move(file, link));
        Files.delete(Files.createDirectory(file));
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(crowded)) {
            entries.forEach(Path::getFileName);
        }
    }
}
