package dev.systally.benchmark.micro;

import java.io.FileOutputStream;
import java.io.IOException;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** The cheapest write that Java can make, beside which the hook is at its most visible. */
@State(Scope.Thread)
public class CheapSyscalls {
    private final byte[] line = new byte[16];
    private FileOutputStream nowhere;

    @Setup
    public void open() throws IOException {
        nowhere = new FileOutputStream("/dev/null");
    }

    @TearDown
    public void close() throws IOException {
        nowhere.close();
    }

    @Benchmark
    public void write() throws IOException {
        nowhere.write(line);
    }
}
