package dev.systally.tests.sockets.scenario;

import java.io.Closeable;
import java.io.IOException;
import java.net.Socket;
import java.net.SocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.AsynchronousSocketChannel;
import java.nio.channels.NetworkChannel;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;

/** The end of a connection whose writes are under test, with every {@link Api} made to look blocking. */
abstract class Sender implements Closeable {
    /** Writes all of the buffers, in one gathering call where the API has one. */
    abstract void write(ByteBuffer... buffers) throws IOException;

    abstract int read() throws IOException;

    abstract void shutdownOutput() throws IOException;

    abstract void setSendBuffer(int bytes) throws IOException;

    abstract void setNoDelay(boolean on) throws IOException;

    Socket socket() {
        return channel().socket();
    }

    SocketChannel channel() {
        throw new UnsupportedOperationException("not a SocketChannel");
    }

    static Sender connect(Api api, SocketAddress address) throws IOException {
        switch (api) {
            case SOCKET:
                return new Streams(address, 0);
            case TIMED_SOCKET:
                return new Streams(address, 600_000);
            case SELECTOR:
                return new Selecting(SocketChannel.open(address));
            case ASYNCHRONOUS:
                return new Asynchronous(address);
            default:
                return new Blocking(SocketChannel.open(address));
        }
    }

    private static final class Streams extends Sender {
        private final Socket socket = new Socket();

        Streams(SocketAddress address, int timeout) throws IOException {
            socket.connect(address, timeout);
            socket.setSoTimeout(timeout);
        }

        @Override
        void write(ByteBuffer... buffers) throws IOException {
            for (ByteBuffer buffer : buffers) {
                // The bytes do not start the array, so an offset that is ignored shows.
                byte[] bytes = new byte[buffer.remaining() + 3];
                buffer.get(bytes, 3, bytes.length - 3);
                socket.getOutputStream().write(bytes, 3, bytes.length - 3);
            }
        }

        @Override
        int read() throws IOException {
            return socket.getInputStream().read();
        }

        @Override
        void shutdownOutput() throws IOException {
            socket.shutdownOutput();
        }

        @Override
        void setSendBuffer(int bytes) throws IOException {
            socket.setSendBufferSize(bytes);
        }

        @Override
        void setNoDelay(boolean on) throws IOException {
            socket.setTcpNoDelay(on);
        }

        @Override
        Socket socket() {
            return socket;
        }

        @Override
        public void close() throws IOException {
            socket.close();
        }
    }

    private abstract static class OverChannel<C extends NetworkChannel> extends Sender {
        final C channel;

        OverChannel(C channel) {
            this.channel = channel;
        }

        @Override
        void setSendBuffer(int bytes) throws IOException {
            channel.setOption(StandardSocketOptions.SO_SNDBUF, bytes);
        }

        @Override
        void setNoDelay(boolean on) throws IOException {
            if (channel.supportedOptions().contains(StandardSocketOptions.TCP_NODELAY)) {
                channel.setOption(StandardSocketOptions.TCP_NODELAY, on);
            }
        }

        @Override
        public void close() throws IOException {
            channel.close();
        }
    }

    private static class Blocking extends OverChannel<SocketChannel> {
        Blocking(SocketChannel channel) {
            super(channel);
        }

        @Override
        void write(ByteBuffer... buffers) throws IOException {
            while (buffers[buffers.length - 1].hasRemaining()) {
                if ((buffers.length == 1 ? channel.write(buffers[0]) : channel.write(buffers)) == 0) {
                    await(SelectionKey.OP_WRITE);
                }
            }
        }

        @Override
        int read() throws IOException {
            ByteBuffer one = ByteBuffer.allocate(1);
            while (channel.read(one) == 0) {
                await(SelectionKey.OP_READ);
            }
            return one.hasRemaining() ? -1 : one.get(0) & 0xff;
        }

        void await(int operation) throws IOException {
            throw new AssertionError("a blocking channel answered 0");
        }

        @Override
        void shutdownOutput() throws IOException {
            channel.shutdownOutput();
        }

        @Override
        SocketChannel channel() {
            return channel;
        }
    }

    private static final class Selecting extends Blocking {
        private final Selector readable = Selector.open();
        private final Selector writable = Selector.open();

        Selecting(SocketChannel channel) throws IOException {
            super(channel);
            channel.configureBlocking(false);
            channel.register(readable, SelectionKey.OP_READ);
            channel.register(writable, SelectionKey.OP_WRITE);
        }

        @Override
        void await(int operation) throws IOException {
            (operation == SelectionKey.OP_READ ? readable : writable).select(key -> {});
        }

        @Override
        public void close() throws IOException {
            channel.close();
            readable.close();
            writable.close();
        }
    }

    private static final class Asynchronous extends OverChannel<AsynchronousSocketChannel> {
        Asynchronous(SocketAddress address) throws IOException {
            super(AsynchronousSocketChannel.open());
            result(channel.connect(address));
        }

        @Override
        void write(ByteBuffer... buffers) throws IOException {
            for (ByteBuffer buffer : buffers) {
                while (buffer.hasRemaining()) {
                    result(channel.write(buffer));
                }
            }
        }

        @Override
        int read() throws IOException {
            ByteBuffer one = ByteBuffer.allocate(1);
            return result(channel.read(one)) < 0 ? -1 : one.get(0) & 0xff;
        }

        @Override
        void shutdownOutput() throws IOException {
            channel.shutdownOutput();
        }

        private static <T> T result(Future<T> future) throws IOException {
            try {
                return future.get();
            } catch (ExecutionException | InterruptedException e) {
                throw new IOException(e);
            }
        }
    }
}
