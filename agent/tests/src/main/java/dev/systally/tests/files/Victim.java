package dev.systally.tests.files;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Writes numbered lines until it is killed, and puts on the board how many of each writer's have returned. */
public final class Victim {
    /** The file of each writer. Two of them share a stream. */
    static final List<String> FILES = List.of("appended", "shared", "shared", "channel", "stdout");

    private static final int MOST_LINES = 1_000_000;

    private Victim() {}

    public static void main(String[] arguments) throws IOException {
        Path folder = Path.of(arguments[0]);
        Board board = new Board(folder);
        OutputStream shared = new FileOutputStream(folder.resolve("shared").toFile());
        List<OutputStream> streams = List.of(
                new FileOutputStream(folder.resolve("appended").toFile(), true),
                shared,
                shared,
                Files.newOutputStream(folder.resolve("channel")),
                new FileOutputStream(FileDescriptor.out));
        for (int i = 0; i < streams.size(); i++) {
            int writer = i;
            new Thread(() -> write(streams.get(writer), writer, board)).start();
        }
        board.pause();
    }

    private static void write(OutputStream out, int writer, Board board) {
        try {
            for (int number = 0; number < MOST_LINES; number++) {
                out.write(line(writer, number).getBytes(US_ASCII));
                board.set(Board.FREE + writer, number + 1L);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Of every length, and in one file now and then too long to be held. */
    static String line(int writer, int number) {
        int padding = writer == 0 && number % 5000 == 4999 ? 5000 : number % 23;
        return writer + " " + number + ".".repeat(padding) + "\n";
    }
}
