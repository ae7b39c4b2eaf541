package dev.systally.benchmark.micro;

import java.io.BufferedInputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** One byte read from a file of 4 MiB in the page cache, which starts again at its end. */
@State(Scope.Thread)
public class SmallFileReads {
    private Path path;
    private FileInputStream file;
    private InputStream buffered;

    @Setup
    public void open() throws IOException {
        path = Files.write(Files.createTempFile("bytes", ".bin"), new byte[4 << 20]);
        file = new FileInputStream(path.toFile());
        buffered = new BufferedInputStream(file);
    }

    @TearDown
    public void close() throws IOException {
        buffered.close();
        Files.delete(path);
    }

    @Benchmark
    public int unbuffered() throws IOException {
        return orRewind(file.read());
    }

    @Benchmark
    public int buffered() throws IOException {
        return orRewind(buffered.read());
    }

    private int orRewind(int value) throws IOException {
        if (value < 0) {
            file.getChannel().position(0);
        }
        return value;
    }
}
