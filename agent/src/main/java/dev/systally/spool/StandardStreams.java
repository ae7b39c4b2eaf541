package dev.systally.spool;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** This process's stdout and stderr, below the buffers and locks of {@code System.out}. Nothing here is ever closed. */
final class StandardStreams {
    /** The labels that a writer gives them, whether it inherited the stream or a logger opened it by name. */
    private static final Set<String> STDOUT = Set.of("stdout", "/dev/stdout");

    private static final Set<String> STDERR = Set.of("stderr", "/dev/stderr");

    private StandardStreams() {}

    /** The one that a pipe's slot names, if it does. */
    static @Nullable FileOutputStream named(String label) {
        if (STDOUT.contains(label)) {
            return new FileOutputStream(FileDescriptor.out);
        }
        return STDERR.contains(label) ? new FileOutputStream(FileDescriptor.err) : null;
    }

    /** The one that is redirected to this file, if any. */
    static @Nullable FileOutputStream onto(Path file) throws IOException {
        if (leadsTo(1, file)) {
            return named("stdout");
        }
        return leadsTo(2, file) ? named("stderr") : null;
    }

    private static boolean leadsTo(int descriptor, Path file) throws IOException {
        try {
            return Files.isSameFile(Path.of("/proc/self/fd/" + descriptor), file);
        } catch (NoSuchFileException closed) {
            return false;
        }
    }
}
