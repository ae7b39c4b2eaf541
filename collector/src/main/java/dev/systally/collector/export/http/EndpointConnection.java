package dev.systally.collector.export.http;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.SocketChannel;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/** One connection: read a request, send the reply, see the client off. Never blocks. */
final class EndpointConnection {
    // Browsers send every cookie that any program on localhost has set.
    static final int MOST_HEAD_BYTES = 16 * 1024;
    private static final int MOST_IGNORED_BYTES = 256 * 1024;
    private static final long REQUEST_NANOS = TimeUnit.SECONDS.toNanos(5);
    private static final long REPLY_NANOS = TimeUnit.SECONDS.toNanos(10);
    private static final long FAREWELL_NANOS = TimeUnit.SECONDS.toNanos(1);

    private final SocketChannel channel;
    private final SelectionKey key;
    private final Function<EndpointRequest, Response> answers;
    private final ByteBuffer input = ByteBuffer.allocate(MOST_HEAD_BYTES);
    private Deque<ByteBuffer> output = new ArrayDeque<>(0);
    private boolean answered;
    private int ignoredBytes;
    private long deadline = System.nanoTime() + REQUEST_NANOS;

    EndpointConnection(SocketChannel channel, SelectionKey key, Function<EndpointRequest, Response> answers) {
        this.channel = channel;
        this.key = key;
        this.answers = answers;
    }

    /** Does all that can be done without waiting. */
    void advance() {
        try {
            if (!answered) {
                readRequest();
            } else if (output.isEmpty()) {
                ignoreInput();
            } else {
                writeReply();
            }
        } catch (IOException e) {
            close();
        }
    }

    private void readRequest() throws IOException {
        int before = input.position();
        if (channel.read(input) < 0) {
            close();
        } else if (EndpointRequest.endsWithin(input.array(), before, input.position())) {
            EndpointRequest request = EndpointRequest.parse(input.array(), input.position());
            if (request == null) {
                reply(Response.error("400 Bad Request", "This is not an HTTP/1 request."), true);
            } else {
                reply(answers.apply(request), !request.method.equals("HEAD"));
            }
        } else if (!input.hasRemaining()) {
            reply(Response.error("431 Request Header Fields Too Large", "A request may take 16 KiB."), true);
        }
    }

    private void reply(Response response, boolean withBody) throws IOException {
        answered = true;
        output = response.finish(withBody);
        deadline = System.nanoTime() + REPLY_NANOS;
        writeReply();
    }

    private void writeReply() throws IOException {
        while (!output.isEmpty()) {
            channel.write(output.getFirst());
            if (output.getFirst().hasRemaining()) {
                key.interestOps(SelectionKey.OP_WRITE);
                return;
            }
            output.removeFirst();
        }
        // Closing with unread input resets the connection, and the client may then lose the reply.
        channel.shutdownOutput();
        key.interestOps(SelectionKey.OP_READ);
        deadline = System.nanoTime() + FAREWELL_NANOS;
    }

    private void ignoreInput() throws IOException {
        input.clear();
        int count = channel.read(input);
        ignoredBytes += count;
        if (count < 0 || ignoredBytes > MOST_IGNORED_BYTES) {
            close();
        }
    }

    long nanosLeft(long now) {
        return deadline - now;
    }

    long unsentBytes() {
        long sum = 0;
        for (ByteBuffer piece : output) {
            sum += piece.remaining();
        }
        return sum;
    }

    boolean isOpen() {
        return channel.isOpen();
    }

    void close() {
        output.clear();
        Endpoint.closeQuietly(channel);
    }
}
