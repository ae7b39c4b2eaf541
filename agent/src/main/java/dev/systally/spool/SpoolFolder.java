package dev.systally.spool;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The folder that holds one user's spools. Recovery writes wherever a spool tells it to, so nothing is believed that
 * another user put there. A group may be able to write, since Kubernetes arranges that for a volume's {@code fsGroup} at
 * each mount. A spool that is open to it is believed only about files that are too: see {@link TargetFile}.
 */
public final class SpoolFolder {
    static final String SPOOL_SUFFIX = ".spool";
    /** A spool has this name until it is locked and complete, so that recovery never meets half of one. */
    static final String UNFINISHED_SUFFIX = ".spool.new";

    private final Path path;
    private final int user;
    private final boolean chosenByUser;

    SpoolFolder(Path path, int user, boolean chosenByUser) {
        this.path = path;
        this.user = user;
        this.chosenByUser = chosenByUser;
    }

    /** The folder of that name, or the default one for null. It need not exist. */
    public static SpoolFolder named(@Nullable String name) throws IOException {
        int user = Processes.user();
        Path path = name != null
                ? Path.of(name)
                : Path.of(System.getProperty("java.io.tmpdir"), "systally-" + Integer.toUnsignedString(user));
        return new SpoolFolder(path.toAbsolutePath(), user, name != null);
    }

    public Path path() {
        return path;
    }

    public boolean exists() {
        return Files.exists(path, NOFOLLOW_LINKS);
    }

    /** Creates the folder if it is missing, and checks it either way. */
    public void prepare() throws IOException {
        if (!exists()) {
            Files.createDirectories(path, permissions("rwx------"));
        }
        check();
    }

    /** The type of file system that the folder is on, or will be: {@code ext4}, say. */
    public String fileSystem() throws IOException {
        Path existing = path;
        while (!Files.exists(existing) && existing.getParent() != null) {
            existing = existing.getParent();
        }
        return Processes.fileSystemOf(existing.toRealPath());
    }

    void check() throws IOException {
        checkOwn(new FileFacts(path, NOFOLLOW_LINKS), FileFacts.DIRECTORY, "it is not a folder");
    }

    void checkFile(Path file) throws IOException {
        checkOwn(new FileFacts(file, NOFOLLOW_LINKS), FileFacts.REGULAR_FILE, "it is not a regular file");
    }

    /** Checks a spool again once it is open, and returns the group that can write to it, if one can. */
    @Nullable
    Integer checkOpen(Path spool, FileChannel channel) throws IOException {
        // Whoever can write to the folder may have put another file in its place for a moment.
        boolean shared = new FileFacts(path).letsItsGroup(FileFacts.WRITE);
        FileFacts facts = new FileFacts(shared ? Processes.pathOf(channel) : spool);
        checkOwn(facts, FileFacts.REGULAR_FILE, "it is not a regular file");
        return facts.letsItsGroup(FileFacts.WRITE) ? facts.group : null;
    }

    boolean isChosenByUser() {
        return chosenByUser;
    }

    /** Removes the default folder if it is empty. One that the user named is theirs to remove. */
    void tidy() {
        if (!chosenByUser) {
            try {
                Files.delete(path);
            } catch (IOException inUse) {
                // Another JVM's spool, or recovered bytes, are in it.
            }
        }
    }

    static FileAttribute<Set<PosixFilePermission>> permissions(String text) {
        return PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(text));
    }

    private void checkOwn(FileFacts entry, int type, String otherType) throws RefusedException {
        if (entry.type == FileFacts.SYMBOLIC_LINK) {
            throw new RefusedException("it is a symbolic link");
        }
        if (entry.type != type) {
            throw new RefusedException(otherType);
        }
        if (entry.owner != user) {
            throw new RefusedException(
                    "it belongs to another user (uid " + Integer.toUnsignedString(entry.owner) + ")");
        }
        if (entry.letsEveryone(FileFacts.WRITE)) {
            throw new RefusedException(
                    "other users can write to it (mode " + Integer.toOctalString(entry.permissions) + ")");
        }
    }
}
