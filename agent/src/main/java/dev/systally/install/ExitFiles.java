package dev.systally.install;

import dev.systally.collector.export.http.Pages;
import dev.systally.collector.model.Snapshot;
import dev.systally.config.Options;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Writes what the {@code metrics.file} and {@code report} options ask for. */
final class ExitFiles {
    private static final int ALL_ACCESS = 0777;
    private static final int GROUP_ACCESS = 070;

    private ExitFiles() {}

    /** Returns false, having said why, if one could not be written. */
    static boolean write(Options options, Snapshot run, Pages pages) {
        String metricsFile = options.metricsFile();
        String report = options.report();
        boolean written = metricsFile == null || writeMetrics(metricsFile, run, pages);
        return (report == null || writeReport(report, run, pages)) && written;
    }

    private static boolean writeMetrics(String destination, Snapshot run, Pages pages) {
        try {
            ByteArrayOutputStream metrics = new ByteArrayOutputStream();
            pages.writeFinalMetrics(run, metrics);
            replace(path(destination, run), metrics.toByteArray());
            return true;
        } catch (IOException | RuntimeException | LinkageError | OutOfMemoryError e) {
            return failed("metrics.file=" + destination, e);
        }
    }

    private static boolean writeReport(String destination, Snapshot run, Pages pages) {
        try {
            byte[] report = pages.finalReport(run, destination).getBytes(StandardCharsets.UTF_8);
            if (destination.equals("stderr")) {
                Messages.STDERR.write(report);
            } else {
                replace(path(destination, run), report);
            }
            return true;
        } catch (IOException | RuntimeException | LinkageError | OutOfMemoryError e) {
            return failed("report=" + destination, e);
        }
    }

    private static Path path(String destination, Snapshot run) {
        return Path.of(destination.replace("%p", Long.toString(run.pid()))).toAbsolutePath();
    }

    private static void replace(Path file, byte[] bytes) throws IOException {
        Path folder = file.getParent();
        // /dev/stderr is a link that may well lead to a regular file, and a rename would replace the link.
        if (folder == null || folder.equals(Path.of("/dev")) || (Files.exists(file) && !Files.isRegularFile(file))) {
            throw new IOException("it is not a regular file");
        }
        if (!Files.isDirectory(folder)) {
            Files.createDirectories(folder);
        }
        Path draft = folder.resolve(".systally-" + ProcessHandle.current().pid() + "-" + System.nanoTime() + ".tmp");
        try {
            if (Files.exists(file)
                    && file.getFileSystem().supportedFileAttributeViews().contains("unix")) {
                // Private until it has the old file's owner and mode: whoever opened it meanwhile could read it later.
                Files.createFile(
                        draft, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
                Files.write(draft, bytes, StandardOpenOption.WRITE, LinkOption.NOFOLLOW_LINKS);
                inherit(Files.readAttributes(file, "unix:uid,gid,mode"), draft);
            } else {
                Files.write(draft, bytes, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
            }
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            draft.toFile().delete();
        }
    }

    private static void inherit(Map<String, Object> old, Path draft) throws IOException {
        int mode = (Integer) Objects.requireNonNull(old.get("mode")) & ALL_ACCESS;
        // What the old group might do is not for another.
        set(draft, "mode", set(draft, "gid", old.get("gid")) ? mode : mode & ~GROUP_ACCESS);
        set(draft, "uid", old.get("uid"));
    }

    /** Returns false if it is refused: only root may give a file away, and some file systems keep no modes. */
    private static boolean set(Path draft, String attribute, @Nullable Object value) throws IOException {
        try {
            Files.setAttribute(draft, "unix:" + attribute, value, LinkOption.NOFOLLOW_LINKS);
            return true;
        } catch (FileSystemException refused) {
            return false;
        }
    }

    private static boolean failed(String option, Throwable thrown) {
        Messages.STDERR.accept(option + " was not written: " + reason(thrown) + ".");
        return false;
    }

    private static String reason(Throwable thrown) {
        if (thrown instanceof AccessDeniedException) {
            return "permission denied";
        } else if (thrown instanceof FileAlreadyExistsException) {
            return thrown.getMessage() + " is not a folder";
        } else if (thrown instanceof FileSystemException) {
            String reason = ((FileSystemException) thrown).getReason();
            return reason == null ? thrown.toString() : reason;
        }
        return thrown instanceof IOException ? String.valueOf(thrown.getMessage()) : thrown.toString();
    }
}
