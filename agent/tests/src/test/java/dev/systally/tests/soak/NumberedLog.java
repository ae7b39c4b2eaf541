package dev.systally.tests.soak;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the service's log in order, checking that its lines count up from 1, and deletes what it has read. */
final class NumberedLog {
    private static final Pattern ROLLED = Pattern.compile("rolled-(.+)-(\\d+)\\.log");

    private final Path folder;
    private long lines;
    private long bytes;
    private int files;

    NumberedLog(Path folder) {
        this.folder = folder;
    }

    void readRolledFiles() throws IOException {
        try (Stream<Path> all = Files.list(folder)) {
            List<Matcher> inOrder = all.map(
                            file -> ROLLED.matcher(file.getFileName().toString()))
                    .filter(Matcher::matches)
                    .sorted(Comparator.comparing((Matcher name) -> name.group(1))
                            .thenComparingInt(name -> Integer.parseInt(name.group(2))))
                    .toList();
            for (Matcher name : inOrder) {
                read(folder.resolve(name.group()));
            }
        }
    }

    void readToTheEnd() throws IOException {
        readRolledFiles();
        read(folder.resolve("service.log"));
    }

    long lines() {
        return lines;
    }

    long bytes() {
        return bytes;
    }

    int files() {
        return files;
    }

    private void read(Path file) throws IOException {
        for (String line : Files.readAllLines(file)) {
            if (!line.equals(Long.toString(++lines))) {
                throw new AssertionError("Line " + lines + " of the log, in " + file + ", is " + line);
            }
        }
        bytes += Files.size(file);
        files++;
        Files.delete(file);
    }
}
