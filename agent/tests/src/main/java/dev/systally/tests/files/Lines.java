package dev.systally.tests.files;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/** Writes {@code line 0} to {@code line 99999}, a line at a time, in each of the usual ways. */
public final class Lines {
    static final int COUNT = 100_000;
    static final int SINGLE_BYTES = 65_536;

    private Lines() {}

    public static void main(String[] arguments) throws IOException {
        Path folder = Path.of(arguments[0]);
        try (OutputStream out = new FileOutputStream(folder.resolve("stream").toFile())) {
            write(out, 0, COUNT);
        }
        try (OutputStream out = Files.newOutputStream(folder.resolve("nio-stream"))) {
            write(out, 0, COUNT);
        }
        try (FileChannel out = FileChannel.open(folder.resolve("channel"), CREATE, WRITE)) {
            for (int i = 0; i < COUNT; i++) {
                out.write(ByteBuffer.wrap(line(i)));
            }
        }
        try (OutputStream out = new FileOutputStream(folder.resolve("bytes").toFile())) {
            for (int i = 0; i < SINGLE_BYTES; i++) {
                out.write(i);
            }
        }
        for (int i = 0; i < COUNT; i++) {
            System.out.println("line " + i);
        }
    }

    static byte[] line(long number) {
        return ("line " + number + "\n").getBytes(US_ASCII);
    }

    static void write(OutputStream out, int from, int to) throws IOException {
        for (int i = from; i < to; i++) {
            out.write(line(i));
        }
    }

    static String text(int count) {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < count; i++) {
            text.append("line ").append(i).append('\n');
        }
        return text.toString();
    }
}
