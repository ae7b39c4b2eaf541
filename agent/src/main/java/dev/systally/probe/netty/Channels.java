package dev.systally.probe.netty;

import dev.systally.probe.Members;
import dev.systally.probe.Members.FieldReader;
import dev.systally.probe.Sockets;
import dev.systally.probe.async.TaskMap;
import dev.systally.probe.http.ServedRequest;
import dev.systally.runtime.fd.Descriptor;
import dev.systally.runtime.fd.Descriptors;
import org.jspecify.annotations.Nullable;

/** The HTTP/1.1 connections that a Netty server has open, by their channel. */
public final class Channels {
    private static final FieldReader JDK_CHANNEL = Members.fieldIfPresent("ch");
    private static final FieldReader SOCKET = Members.fieldIfPresent("socket");
    private static final FieldReader SOCKET_NUMBER = Members.field("fd");

    private static final TaskMap<PipelinedRequests> OPEN = new TaskMap<>();

    private Channels() {}

    /** The oldest request on the channel whose response is not complete. That of an HTTP/2 stream has only one. */
    public static @Nullable ServedRequest unanswered(@Nullable Object channel) throws ReflectiveOperationException {
        PipelinedRequests connection = find(channel);
        return connection == null ? Streams.ofChannel(channel) : connection.unanswered();
    }

    static @Nullable PipelinedRequests find(@Nullable Object channel) {
        return channel == null ? null : OPEN.peek(channel);
    }

    static PipelinedRequests open(Object channel) throws ReflectiveOperationException {
        PipelinedRequests connection = OPEN.peek(channel);
        if (connection == null) {
            connection = new PipelinedRequests(descriptor(channel));
            OPEN.put(channel, connection);
        }
        return connection;
    }

    static void close(@Nullable Object channel) {
        PipelinedRequests connection = channel == null ? null : OPEN.take(channel);
        if (connection != null) {
            connection.close();
        }
    }

    /** Null for a channel that has no socket, or one that io_uring accepted out of our sight. */
    public static @Nullable Descriptor descriptor(@Nullable Object channel) throws ReflectiveOperationException {
        Descriptor ofJdk = Sockets.ofChannel(JDK_CHANNEL.of(channel));
        Object socket = ofJdk == null ? SOCKET.of(channel) : null;
        // That of a channel in the old, blocking transport is the JDK's.
        return socket == null || socket.getClass().getClassLoader() == null
                ? ofJdk
                : Descriptors.find(SOCKET_NUMBER.intOf(socket));
    }
}
