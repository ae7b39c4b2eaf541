package dev.systally.tests.sockets.scenario;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.util.logging.Logger;

/** Writes to a loopback port a byte at a time, and never closes the socket. Usage: {@code HOW PORT [FILE]}. */
public final class Exits {
    /** How many bytes a burst has. */
    public static final int BURST = 1000;

    public static final int BURSTS_THAT_OVERFILL = 300;

    private static final Logger LOG = Logger.getLogger("exits");

    private final SocketChannel channel;
    private long written;

    private Exits(int port) throws IOException {
        channel = SocketChannel.open(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
    }

    public static void main(String[] args) throws Exception {
        Exits program = new Exits(Integer.parseInt(args[1]));
        switch (args[0]) {
            case "return":
                program.burst();
                break;
            case "exit":
                program.burst();
                System.exit(0);
                break;
            case "halt":
                program.burst();
                Runtime.getRuntime().halt(0);
                break;
            case "haltWithFullHeap":
                haltWithFullHeap();
                break;
            case "hook":
                program.burst();
                Runtime.getRuntime().addShutdownHook(new Thread(program::burst));
                break;
            case "fill":
                program.fill();
                break;
            case "overfill":
                program.overfill();
                break;
            case "close":
                program.closeOnALine();
                break;
            case "native":
                program.burstAroundALibrary(args[2]);
                break;
            case "bursts":
                program.burstOnEachLine();
                break;
            case "acknowledge":
                program.acknowledge(new FileOutputStream(args[2], true));
                break;
            default:
                throw new IllegalArgumentException("no way to exit is named " + args[0]);
        }
    }

    /** Returns false if a non-blocking channel refused. The byte is its place in the stream. */
    private boolean write() throws IOException {
        int count = channel.write(ByteBuffer.wrap(new byte[] {(byte) written}));
        written += count;
        return count > 0;
    }

    private void burst() {
        try {
            for (int i = 0; i < BURST; i++) {
                write();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** On a thread that has made no call yet, so that the agent has to allocate. It needs a small heap. */
    private static void haltWithFullHeap() throws InterruptedException {
        Runtime runtime = Runtime.getRuntime();
        // This loads the classes that a halt needs.
        runtime.addShutdownHook(new Thread(() -> {}));
        Thread thread = new Thread(() -> {
            Object[] ballast = Contracts.fillHeap();
            runtime.halt(0);
            ballast[0] = ballast;
        });
        thread.start();
        thread.join();
        throw new AssertionError("the JVM did not halt");
    }

    /** Exits with the kernel's buffers full. */
    private void fill() throws IOException {
        channel.configureBlocking(false);
        channel.socket().setSendBufferSize(16_384);
        while (write()) {
            Thread.onSpinWait();
        }
        System.out.println(written);
    }

    /** Exits holding more than the kernel turns out to have room for. */
    private void overfill() throws ReflectiveOperationException {
        for (int i = 0; i < BURSTS_THAT_OVERFILL; i++) {
            burst();
        }
        ShrunkBuffers.shrink(channel);
    }

    private void burstOnEachLine() throws IOException, InterruptedException {
        LOG.info("connected");
        while (System.in.read() == '\n') {
            burstOnAnotherThread();
        }
    }

    /** A thread that reads its input flushes its own socket, and any output but a logger's flushes them all. */
    private void burstOnAnotherThread() throws InterruptedException {
        Thread writer = new Thread(this::burst);
        writer.start();
        writer.join();
        LOG.info("written " + written);
    }

    private void closeOnALine() throws IOException, InterruptedException {
        LOG.info("connected");
        burstOnAnotherThread();
        if (System.in.read() == '\n') {
            channel.close();
        }
    }

    private void burstAroundALibrary(String path) {
        burst();
        System.load(path);
        burst();
    }

    /** Each byte on the socket says that a hundred more are in the journal. Then it waits to be killed. */
    private void acknowledge(OutputStream journal) throws IOException, InterruptedException {
        for (int i = 0; i < BURST; i++) {
            for (int entry = 0; entry < 100; entry++) {
                journal.write(entry);
            }
            write();
        }
        // Setting an option flushes the socket, and no file.
        channel.setOption(StandardSocketOptions.TCP_NODELAY, true);
        Thread.sleep(Long.MAX_VALUE);
    }
}
