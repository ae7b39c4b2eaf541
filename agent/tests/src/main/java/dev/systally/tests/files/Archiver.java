package dev.systally.tests.files;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Path;

/** Adds records to a file, and after each seeks back to count it in the header. It goes on until it is killed. */
public final class Archiver {
    private Archiver() {}

    /** The argument is a folder. The board has the number of records that were written and counted. */
    public static void main(String[] arguments) throws IOException {
        Path folder = Path.of(arguments[0]);
        Board board = new Board(folder);
        try (RandomAccessFile file = new RandomAccessFile(folder.resolve("data").toFile(), "rw")) {
            long end = Long.BYTES;
            for (int records = 0; records < 50_000_000; ) {
                byte[] record = Lines.line(records++);
                file.seek(end);
                file.write(record);
                end += record.length;
                file.seek(0);
                file.write(ByteBuffer.allocate(Long.BYTES).putLong(records).array());
                board.set(Board.FREE, records);
            }
        }
    }
}
