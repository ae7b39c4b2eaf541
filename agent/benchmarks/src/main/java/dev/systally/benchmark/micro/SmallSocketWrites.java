package dev.systally.benchmark.micro;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** A 16-byte message written to a blocking channel on loopback, while another thread drains the far end. */
@State(Scope.Thread)
public class SmallSocketWrites {
    private final ByteBuffer message = ByteBuffer.allocateDirect(16);
    private final ByteBuffer pending = ByteBuffer.allocateDirect(8192);
    private SocketChannel channel;
    private Thread reader;

    @Setup
    public void connect() throws IOException {
        try (ServerSocketChannel server = ServerSocketChannel.open()) {
            server.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
            channel = SocketChannel.open(server.getLocalAddress());
            SocketChannel peer = server.accept();
            reader = new Thread(() -> drain(peer), "drain");
            reader.start();
        }
    }

    private static void drain(SocketChannel peer) {
        ByteBuffer buffer = ByteBuffer.allocateDirect(1 << 18);
        try (peer) {
            while (peer.read(buffer) >= 0) {
                buffer.clear();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @TearDown
    public void close() throws IOException, InterruptedException {
        channel.close();
        reader.join();
    }

    @Benchmark
    public int unbuffered() throws IOException {
        return channel.write(message.clear());
    }

    @Benchmark
    public void buffered() throws IOException {
        if (!pending.put(message.clear()).hasRemaining()) {
            channel.write(pending.flip());
            pending.clear();
        }
    }
}
