package dev.systally.benchmark.micro;

import dev.systally.runtime.hook.NativeMethod;
import dev.systally.runtime.jvm.Faults;
import dev.systally.runtime.label.Routes;
import dev.systally.runtime.request.Request;
import dev.systally.runtime.request.ThreadState;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.systally.Gate;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/**
 * All that the agent weaves around {@code FileOutputStream.writeBytes}, without the native itself. The classes are those
 * of the running agent. Each thread serves a request of its own, on the same route and file as the others, so all count
 * in one place.
 */
@State(Scope.Thread)
public class Hook {
    private static final int ROW = NativeMethod.rowOf("java/io/FileOutputStream.writeBytes");

    private final byte[] line = new byte[16];
    private FileOutputStream file;
    private FileDescriptor descriptor;
    private Request request;

    @Setup
    public void open() throws IOException {
        file = new FileOutputStream(
                Path.of(System.getProperty("java.io.tmpdir"), "rows.csv").toFile());
        descriptor = file.getFD();
    }

    @Setup(Level.Iteration)
    public void beginRequest() {
        request = new Request(Routes.of("GET", "/export"));
        ThreadState.current().workFor(request);
    }

    @Benchmark
    public void write() throws IOException {
        Object call = Gate.before(ROW, descriptor, -1, line, 0, line.length, 0);
        if (call == null || Gate.isAnswered(call)) {
            throw new IllegalStateException("the hook did not take the call", Faults.RING[0]);
        }
        Gate.returned(0, ROW, line.length, call);
    }

    @TearDown(Level.Iteration)
    public void endRequest() {
        ThreadState.current().workFor(null);
        request.end();
        if (Faults.count > 0 || Routes.of("GET", "/export").syscalls() == 0) {
            throw new IllegalStateException("the hook did not count on the route", Faults.RING[0]);
        }
    }

    @TearDown
    public void close() throws IOException {
        file.close();
    }
}
