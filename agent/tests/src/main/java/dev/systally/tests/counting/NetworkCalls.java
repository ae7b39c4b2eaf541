package dev.systally.tests.counting;

import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.AsynchronousServerSocketChannel;
import java.nio.channels.AsynchronousSocketChannel;
import java.nio.channels.DatagramChannel;
import java.nio.channels.FileChannel;
import java.nio.channels.Pipe;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;

/** The calls on loopback sockets, pipes and selectors, would-block ones included. */
final class NetworkCalls {
    private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();
    private static final InetSocketAddress ANY_PORT = new InetSocketAddress(LOOPBACK, 0);

    private NetworkCalls() {}

    static void channels(Path folder) throws IOException {
        try (ServerSocketChannel listener = ServerSocketChannel.open().bind(ANY_PORT);
                SocketChannel client = SocketChannel.open(listener.getLocalAddress());
                SocketChannel server = listener.accept();
                FileChannel file = FileChannel.open(folder.resolve("data"))) {
            client.setOption(StandardSocketOptions.TCP_NODELAY, true);
            client.getOption(StandardSocketOptions.SO_SNDBUF);
            client.write(ByteBuffer.allocate(40));
            client.write(new ByteBuffer[] {ByteBuffer.allocate(1), ByteBuffer.allocate(2)});
            file.transferTo(0, 500, client);
            server.read(ByteBuffer.allocate(30));
            server.read(new ByteBuffer[] {ByteBuffer.allocate(6), ByteBuffer.allocate(1000)});
            client.configureBlocking(false);
            client.read(ByteBuffer.allocate(1));
            listener.configureBlocking(false);
            listener.accept();
            client.shutdownOutput();
            try (SocketChannel second = SocketChannel.open()) {
                second.configureBlocking(false);
                second.connect(listener.getLocalAddress());
                while (!second.finishConnect()) {
                    Thread.onSpinWait();
                }
            }
        }
    }

    static void sockets() throws IOException {
        try (ServerSocket listener = new ServerSocket(0, 5, LOOPBACK);
                Socket client = new Socket(LOOPBACK, listener.getLocalPort());
                Socket server = listener.accept();
                Socket timed = new Socket()) {
            client.setTcpNoDelay(true);
            client.getReceiveBufferSize();
            client.getOutputStream().write(1);
            client.getOutputStream().write(new byte[70]);
            server.getInputStream().available();
            server.getInputStream().read();
            server.setSoTimeout(1000);
            server.getInputStream().read(new byte[100]);
            client.setSoTimeout(1);
            try {
                throw new AssertionError("read " + client.getInputStream().read() + " that nobody wrote");
            } catch (SocketTimeoutException expected) {
                client.shutdownOutput();
            }
            timed.connect(listener.getLocalSocketAddress(), 10_000);
        }
    }

    static void datagrams() throws IOException {
        try (DatagramChannel first = DatagramChannel.open().bind(ANY_PORT);
                DatagramChannel second = DatagramChannel.open().bind(ANY_PORT)) {
            first.send(ByteBuffer.allocate(25), second.getLocalAddress());
            second.receive(ByteBuffer.allocate(100));
            first.connect(second.getLocalAddress());
            second.connect(first.getLocalAddress());
            first.write(ByteBuffer.allocate(26));
            second.read(ByteBuffer.allocate(100));
        }
        try (DatagramSocket first = new DatagramSocket(ANY_PORT);
                DatagramSocket second = new DatagramSocket(ANY_PORT)) {
            first.send(new DatagramPacket(new byte[27], 27, second.getLocalSocketAddress()));
            second.receive(new DatagramPacket(new byte[100], 100));
        }
    }

    static void pipesAndSelectors() throws IOException {
        Pipe pipe = Pipe.open();
        try (Pipe.SinkChannel sink = pipe.sink();
                Pipe.SourceChannel source = pipe.source();
                Selector selector = Selector.open()) {
            source.configureBlocking(false).register(selector, SelectionKey.OP_READ);
            selector.selectNow();
            sink.write(ByteBuffer.allocate(13));
            selector.select();
            source.read(ByteBuffer.allocate(100));
            source.read(ByteBuffer.allocate(100));
            selector.wakeup().select();
        }
    }

    static void asynchronous() throws IOException, InterruptedException, ExecutionException {
        try (AsynchronousServerSocketChannel listener =
                        AsynchronousServerSocketChannel.open().bind(ANY_PORT);
                AsynchronousSocketChannel client = AsynchronousSocketChannel.open()) {
            client.connect(listener.getLocalAddress()).get();
            try (AsynchronousSocketChannel server = listener.accept().get()) {
                Future<Integer> read = server.read(ByteBuffer.allocate(100));
                client.write(ByteBuffer.allocate(31)).get();
                read.get();
            }
        }
    }
}
