package dev.systally.probe.server;

import dev.systally.collector.term.HttpMethods;
import dev.systally.probe.Members;
import dev.systally.probe.Members.FieldReader;
import dev.systally.probe.async.TaskMap;
import dev.systally.probe.http.ServedRequest;
import dev.systally.runtime.fd.Descriptor;
import dev.systally.runtime.fd.Descriptors;
import dev.systally.runtime.label.Targets;
import dev.systally.runtime.request.Request;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketAddress;
import java.nio.channels.AsynchronousSocketChannel;
import java.nio.channels.NetworkChannel;
import java.nio.channels.SocketChannel;
import org.jspecify.annotations.Nullable;

/** The requests in progress, each under the object that its server keeps for it, so that any thread can find it. */
final class OpenRequests {
    private static final FieldReader NUMBER = Members.field("fdVal");
    private static final FieldReader IMPLEMENTATION = Members.field("impl");
    private static final FieldReader FILE = Members.field("fd");
    private static final FieldReader FILE_NUMBER = Members.field("fd");

    /** Weak, since a server that is stopped ends none of its requests. */
    private final TaskMap<ServedRequest> open = new TaskMap<>();

    OpenRequests() {
        Request.expected = true;
    }

    /** The descriptor of one of the JDK's sockets or socket channels; null for anything else. */
    static @Nullable Descriptor connection(@Nullable Object channel) throws IllegalAccessException {
        if (channel instanceof Socket) {
            // Closing a socket sets its number to -1.
            Object file = FILE.of(IMPLEMENTATION.of(channel));
            return file == null || FILE_NUMBER.intOf(file) < 0 ? null : Descriptors.find(FILE_NUMBER.intOf(file));
        }
        // A test for a class is quicker than one for an interface.
        boolean isSocket = channel instanceof SocketChannel || channel instanceof AsynchronousSocketChannel;
        if (channel == null || !isSocket || channel.getClass().getClassLoader() != null) {
            return null;
        }
        // A closed channel keeps its number, which may be another's by now.
        boolean isOpen = channel instanceof SocketChannel
                ? ((SocketChannel) channel).isOpen()
                : ((NetworkChannel) channel).isOpen();
        Descriptor socket = isOpen ? Descriptors.find(NUMBER.intOf(channel)) : null;
        if (socket != null && !socket.accepted && !socket.seenOpening) {
            adopt(socket, (NetworkChannel) channel);
        }
        return socket;
    }

    /** The first connection after an attach comes from an accept that began before it, which no hook saw. */
    private static void adopt(Descriptor socket, NetworkChannel channel) {
        try {
            SocketAddress local = channel.getLocalAddress();
            if (local instanceof InetSocketAddress) {
                socket.target = Targets.listener("tcp:in:" + ((InetSocketAddress) local).getPort());
            }
            socket.accepted = true;
        } catch (IOException closed) {
            // Nothing more will be counted on it.
        }
    }

    /**
     * Begins a request.
     *
     * @param method null if the request line could not be parsed, as may be the target
     * @param shared whether the connection carries other requests at the same time, as with HTTP/2
     */
    ServedRequest begin(
            Object exchange,
            @Nullable Object method,
            @Nullable Object target,
            @Nullable Descriptor connection,
            boolean shared) {
        ServedRequest request = new ServedRequest(
                method == null ? HttpMethods.OTHER : method.toString(), target == null ? "*" : target.toString());
        ServedRequest abandoned = open.take(exchange);
        open.put(exchange, request);
        if (abandoned != null) {
            abandoned.end(0);
        }
        if (shared && connection != null) {
            connection.share();
        }
        return shared ? request : request.on(connection);
    }

    @Nullable
    ServedRequest find(@Nullable Object exchange) {
        return exchange == null ? null : open.peek(exchange);
    }

    /** Returns the request to the first who asks, who is to {@link #end} it. */
    @Nullable
    ServedRequest take(@Nullable Object exchange) {
        return exchange == null ? null : open.take(exchange);
    }

    /** Moves a request whose response goes on under another of the server's objects. Its name is settled by then. */
    void move(@Nullable Object from, @Nullable Object to) {
        ServedRequest request = to == null ? null : take(from);
        if (request != null && to != null) {
            request.settle(0);
            open.put(to, request);
        }
    }

    /** The status is an Integer, or null if there is none. */
    static void end(ServedRequest request, @Nullable Object status) {
        end(request, status == null ? 0 : (int) (Integer) status);
    }

    static void end(ServedRequest request, int code) {
        request.end(code);
        Descriptor connection = Descriptor.of(request);
        if (code == ServedRequest.SWITCHING_PROTOCOLS && connection != null) {
            connection.share();
        }
    }
}
