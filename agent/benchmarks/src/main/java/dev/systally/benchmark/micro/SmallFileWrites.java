package dev.systally.benchmark.micro;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.BufferedOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** An 11-byte line appended to a file. Each iteration has a new file, so that the disk does not fill. */
@State(Scope.Thread)
public class SmallFileWrites {
    private final byte[] line = "line 12345\n".getBytes(US_ASCII);
    private Path path;
    private OutputStream file;
    private OutputStream buffered;

    @Setup(Level.Iteration)
    public void open() throws IOException {
        path = Files.createTempFile("lines", ".txt");
        file = new FileOutputStream(path.toFile());
        buffered = new BufferedOutputStream(file);
    }

    @TearDown(Level.Iteration)
    public void close() throws IOException {
        buffered.close();
        Files.delete(path);
    }

    @Benchmark
    public void unbuffered() throws IOException {
        file.write(line);
    }

    @Benchmark
    public void buffered() throws IOException {
        buffered.write(line);
    }
}
