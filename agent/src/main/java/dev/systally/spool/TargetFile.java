package dev.systally.spool;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The file that a slot's bytes were meant for, found and opened. */
final class TargetFile implements Closeable {
    final FileChannel channel;
    final FileFacts facts;

    /** Its name, if that is not the one in the slot. Only its inode leads here then, and inodes are reused. */
    final @Nullable Path renamedTo;

    /** This process's stdout or stderr, if that is the same file. */
    final @Nullable FileOutputStream stream;

    private final Path path;

    private TargetFile(FileChannel channel, Path path, @Nullable Path renamedTo) throws IOException {
        this.channel = channel;
        this.path = path;
        this.renamedTo = renamedTo;
        facts = new FileFacts(path);
        stream = StandardStreams.onto(path);
    }

    /** @param writers a group whose members could have changed the spool */
    static TargetFile open(HeldBytes held, @Nullable Integer writers) throws IOException, UndeliverableException {
        Path named = pathOf(held);
        // Looked at before it is opened, because opening a FIFO that has taken the file's place would block.
        Path found = Files.exists(named) && isTarget(new FileFacts(named), held) ? named : findRenamed(named, held);
        FileChannel channel = FileChannel.open(found, READ, WRITE);
        try {
            Path path = writers == null ? found : Processes.pathOf(channel);
            TargetFile file = new TargetFile(channel, path, found.equals(named) ? null : found);
            if (!isTarget(file.facts, held)) {
                throw lostTrackOf(named);
            }
            if (writers != null && !file.isOpenTo(writers)) {
                throw new UndeliverableException(
                        "group " + Integer.toUnsignedString(writers) + " can write to the spool, and not to the file");
            }
            return file;
        } catch (IOException | UndeliverableException e) {
            channel.close();
            throw e;
        }
    }

    private static Path pathOf(HeldBytes held) throws UndeliverableException {
        if (!held.path.startsWith("/")) {
            throw new UndeliverableException("the file had no name");
        }
        try {
            return Path.of(held.path);
        } catch (InvalidPathException e) {
            throw new UndeliverableException("its name cannot be spelt in this locale");
        }
    }

    /** The device is not compared: a volume gets a new number when a new container mounts it. */
    private static boolean isTarget(FileFacts facts, HeldBytes held) {
        return facts.type == FileFacts.REGULAR_FILE && facts.inode == held.inode;
    }

    /** Rotation renames a log within its folder. */
    private static Path findRenamed(Path named, HeldBytes held) throws IOException, UndeliverableException {
        Path folder = named.getParent();
        if (folder != null && Files.isDirectory(folder) && Files.isReadable(folder)) {
            try (DirectoryStream<Path> neighbours = Files.newDirectoryStream(folder)) {
                for (Path neighbour : neighbours) {
                    try {
                        if (isTarget(new FileFacts(neighbour, NOFOLLOW_LINKS), held)) {
                            return neighbour;
                        }
                    } catch (NoSuchFileException removed) {
                        // Since the listing.
                    }
                }
            }
        }
        throw lostTrackOf(named);
    }

    static UndeliverableException lostTrackOf(Path named) {
        return new UndeliverableException(Files.exists(named) ? "the file was replaced" : "the file is gone");
    }

    /** Whether members of the group could write here themselves, so that a spool which they forged gains them nothing. */
    private boolean isOpenTo(int group) throws IOException {
        for (Path folder = path.toRealPath().getParent(); folder != null; folder = folder.getParent()) {
            if (!new FileFacts(folder).letsMembersOf(group, FileFacts.SEARCH)) {
                return false;
            }
        }
        return facts.letsMembersOf(group, FileFacts.WRITE);
    }

    void write(ByteBuffer bytes, long position, boolean appends) throws IOException {
        if (stream != null && stream.getChannel().position() == position) {
            // That moves the stream past them. This process's own output would otherwise overwrite them.
            byte[] copy = new byte[bytes.remaining()];
            bytes.get(copy);
            stream.write(copy);
        } else if (appends) {
            // As the application did, so that a line which another process adds just now is not overwritten.
            try (FileChannel end = FileChannel.open(path, APPEND)) {
                while (bytes.hasRemaining()) {
                    end.write(bytes);
                }
            }
        } else {
            DeadSpool.write(channel, position, bytes);
        }
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}
