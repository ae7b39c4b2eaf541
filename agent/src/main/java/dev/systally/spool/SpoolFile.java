package dev.systally.spool;

import static dev.systally.runtime.cure.write.SpoolFormat.HEADER_BYTES;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Set;

/** This process's own spool: created, locked and mapped. The lock is what tells recovery that its owner is alive. */
public final class SpoolFile {
    private static final int FILL_BYTES = 512 << 10;
    private static final int ATTEMPTS = 3;

    private final SpoolFolder folder;
    private final Path path;
    private final FileChannel channel;
    private final ByteBuffer slots;

    private SpoolFile(SpoolFolder folder, Path path, FileChannel channel, ByteBuffer slots) {
        this.folder = folder;
        this.path = path;
        this.channel = channel;
        this.slots = slots;
    }

    /** Makes a spool of {@code slots} slots of {@code slotBytes} each, descriptions included. */
    public static SpoolFile create(SpoolFolder folder, int slots, int slotBytes) throws IOException {
        long pid = Processes.ownPid();
        SpoolHeader header = new SpoolHeader(slots, slotBytes, pid, Processes.startOf(pid), Invocation.current());
        for (int attempt = 1; ; attempt++) {
            try {
                folder.prepare();
                return create(folder, header);
            } catch (NoSuchFileException removed) {
                // A JVM that exits removes the default folder if it finds it empty.
                if (attempt == ATTEMPTS) {
                    throw removed;
                }
            }
        }
    }

    private static SpoolFile create(SpoolFolder folder, SpoolHeader header) throws IOException {
        // Containers that share a folder all have the same pid, and may start in the same millisecond.
        String name =
                System.currentTimeMillis() + "-" + header.pid + "-" + Long.toHexString(System.nanoTime() & 0xffffff);
        Path unfinished = folder.path().resolve(name + SpoolFolder.UNFINISHED_SUFFIX);
        Path path = folder.path().resolve(name + SpoolFolder.SPOOL_SUFFIX);
        FileChannel channel =
                FileChannel.open(unfinished, Set.of(CREATE_NEW, READ, WRITE), SpoolFolder.permissions("rw-------"));
        try {
            folder.check();
            channel.lock();
            fill(channel, header);
            ByteBuffer slots =
                    channel.map(FileChannel.MapMode.READ_WRITE, HEADER_BYTES, header.fileBytes() - HEADER_BYTES);
            Files.move(unfinished, path, StandardCopyOption.ATOMIC_MOVE);
            return new SpoolFile(folder, path, channel, slots);
        } catch (IOException | RuntimeException | OutOfMemoryError failure) {
            channel.close();
            Files.deleteIfExists(unfinished);
            folder.tidy();
            throw failure;
        }
    }

    /** Writes every block now: the first store to a hole of a mapped file on a full disk is a SIGBUS. */
    private static void fill(FileChannel channel, SpoolHeader header) throws IOException {
        ByteBuffer zeros = ByteBuffer.allocateDirect(FILL_BYTES).put(header.toBytes());
        for (long at = 0; at < header.fileBytes(); ) {
            zeros.clear().limit((int) Math.min(FILL_BYTES, header.fileBytes() - at));
            while (zeros.hasRemaining()) {
                at += channel.write(zeros, at);
            }
            zeros.clear().put(new byte[HEADER_BYTES]);
        }
    }

    public Path path() {
        return path;
    }

    /** The mapped slots. They stay mapped for as long as this buffer is reachable. */
    public ByteBuffer slots() {
        return slots;
    }

    /** For when nothing is held any more. */
    public void delete() throws IOException {
        try {
            Files.deleteIfExists(path);
        } finally {
            channel.close();
        }
        folder.tidy();
    }
}
