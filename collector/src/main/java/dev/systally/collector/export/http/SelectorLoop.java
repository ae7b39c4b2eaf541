package dev.systally.collector.export.http;

import java.io.IOException;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Serves every connection from one thread, within fixed limits on the application's descriptors and heap. */
final class SelectorLoop {
    static final int MOST_CONNECTIONS = 64;
    private static final long MOST_UNSENT_BYTES = 4 << 20;
    // Few enough that a flood cannot push a connection out before its request has had a turn to be read.
    private static final int ACCEPTS_PER_TURN = 8;
    private static final long PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(250);

    private final ServerSocketChannel listener;
    private final Selector selector;
    private final SelectionKey accepting;
    private final Handler handler;
    private final @Nullable String loopbackName;
    /** Oldest first. */
    private final List<EndpointConnection> exchanges = new ArrayList<>();

    private final Set<String> told = new HashSet<>();
    private boolean paused;
    private long resumeAt;

    /** {@code loopbackName} is the name that was bound, or null if other machines can connect. */
    SelectorLoop(ServerSocketChannel listener, Selector selector, Handler handler, @Nullable String loopbackName)
            throws IOException {
        this.listener = listener;
        this.selector = selector;
        this.handler = handler;
        this.loopbackName = loopbackName;
        listener.configureBlocking(false);
        accepting = listener.register(selector, SelectionKey.OP_ACCEPT);
    }

    /** Waits for the next event or deadline, and deals with it. */
    void turn() throws IOException {
        selector.select(millisToNextDeadline());
        // An application that interrupts every thread would otherwise leave this one spinning.
        Thread.interrupted();
        for (Iterator<SelectionKey> ready = selector.selectedKeys().iterator(); ready.hasNext(); ) {
            SelectionKey key = ready.next();
            ready.remove();
            if (key.isValid() && key.attachment() instanceof EndpointConnection) {
                advance((EndpointConnection) key.attachment());
            } else if (key.isValid()) {
                accept();
            }
        }
        long now = System.nanoTime();
        for (EndpointConnection exchange : exchanges) {
            if (exchange.nanosLeft(now) <= 0) {
                exchange.close();
            }
        }
        dropClosed();
        if (paused && resumeAt - now <= 0) {
            paused = false;
            accepting.interestOps(SelectionKey.OP_ACCEPT);
        }
    }

    /** Returns 0, which waits for ever, when there is no deadline. */
    private long millisToNextDeadline() {
        long now = System.nanoTime();
        long nanos = paused ? resumeAt - now : Long.MAX_VALUE;
        for (EndpointConnection exchange : exchanges) {
            nanos = Math.min(nanos, exchange.nanosLeft(now));
        }
        return nanos == Long.MAX_VALUE ? 0 : Math.max(0, TimeUnit.NANOSECONDS.toMillis(nanos)) + 1;
    }

    private void accept() {
        for (int i = 0; i < ACCEPTS_PER_TURN; i++) {
            SocketChannel channel;
            try {
                channel = listener.accept();
            } catch (IOException e) {
                // With no descriptor left the connection stays queued, and the selector would report it without end.
                paused = true;
                resumeAt = System.nanoTime() + PAUSE_NANOS;
                accepting.interestOps(0);
                warnOnce(
                        "accept", "cannot accept a connection (" + e.getMessage() + "), so scrapes wait until it can.");
                return;
            }
            if (channel == null) {
                return;
            }
            admit(channel);
        }
    }

    private void admit(SocketChannel channel) {
        dropClosed();
        if (exchanges.size() >= MOST_CONNECTIONS) {
            exchanges.stream()
                    .filter(exchange -> exchange.unsentBytes() == 0)
                    .findFirst()
                    .orElse(exchanges.get(0))
                    .close();
        }
        boolean admitted = false;
        try {
            channel.configureBlocking(false);
            SelectionKey key = channel.register(selector, SelectionKey.OP_READ);
            EndpointConnection exchange = new EndpointConnection(channel, key, this::answer);
            key.attach(exchange);
            admitted = exchanges.add(exchange);
        } catch (IOException e) {
            warnOnce("admit", "cannot serve a connection: " + e.getMessage());
        } finally {
            if (!admitted) {
                Endpoint.closeQuietly(channel);
            }
        }
    }

    private void advance(EndpointConnection exchange) {
        exchange.advance();
        long unsent = 0;
        for (int i = exchanges.size() - 1; i >= 0; i--) {
            long own = exchanges.get(i).unsentBytes();
            if (own > 0 && unsent > 0 && unsent + own > MOST_UNSENT_BYTES) {
                exchanges.get(i).close();
            } else {
                unsent += own;
            }
        }
    }

    private Response answer(EndpointRequest request) {
        if (loopbackName != null && !request.namesNoPublicDomain() && !request.host.equalsIgnoreCase(loopbackName)) {
            return Response.error(
                    "403 Forbidden",
                    "Systally is bound to loopback, and answers only to localhost or an IP address."
                            + " Set host=0.0.0.0 to serve other names.");
        }
        if (!request.method.equals("GET") && !request.method.equals("HEAD")) {
            return Response.error("405 Method Not Allowed", "This endpoint is read-only.");
        }
        try {
            return handler.get(request.path, request.query);
        } catch (IOException | RuntimeException | LinkageError | VirtualMachineError e) {
            warnOnce(e.getClass().getName(), "cannot make a page: " + e);
            return Response.error("500 Internal Server Error", "The page could not be made. See the JVM's stderr.");
        }
    }

    private void warnOnce(String subject, String message) {
        if (told.add(subject)) {
            handler.warn("the endpoint " + message);
        }
    }

    private void dropClosed() {
        for (int i = exchanges.size() - 1; i >= 0; i--) {
            if (!exchanges.get(i).isOpen()) {
                exchanges.remove(i);
            }
        }
    }

    void closeConnections() {
        for (EndpointConnection exchange : exchanges) {
            exchange.close();
        }
        exchanges.clear();
    }
}
