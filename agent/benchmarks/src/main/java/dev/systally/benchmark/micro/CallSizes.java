package dev.systally.benchmark.micro;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** One read or write of a given size, going round a file that stays in the page cache. */
@State(Scope.Thread)
public class CallSizes {
    private static final int FILE_BYTES = 16 << 20;

    @Param("1")
    public int bytes;

    private byte[] buffer;
    private Path path;
    private RandomAccessFile file;
    private int position;

    @Setup
    public void open() throws IOException {
        buffer = new byte[bytes];
        path = Files.write(Files.createTempFile("sizes", null), new byte[FILE_BYTES]);
        file = new RandomAccessFile(path.toFile(), "rw");
    }

    @TearDown
    public void close() throws IOException {
        file.close();
        Files.delete(path);
    }

    @Benchmark
    public int read() throws IOException {
        advance();
        return file.read(buffer);
    }

    @Benchmark
    public void write() throws IOException {
        advance();
        file.write(buffer);
    }

    private void advance() throws IOException {
        if (position + bytes > FILE_BYTES) {
            file.seek(0);
            position = 0;
        }
        position += bytes;
    }
}
