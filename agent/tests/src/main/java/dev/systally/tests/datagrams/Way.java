package dev.systally.tests.datagrams;

import java.io.Closeable;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetSocketAddress;
import java.net.MulticastSocket;
import java.net.StandardProtocolFamily;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;

/** The ways in which the JDK sends a datagram. */
public enum Way {
    SEND,
    SEND_ON_IPV4,
    SEND_WITHOUT_BLOCKING,
    WRITE,
    WRITE_DIRECT,
    GATHER,
    SOCKET,
    CONNECTED_SOCKET,
    MULTICAST_SOCKET,
    ADAPTOR;

    private interface Send {
        void send(byte[] bytes) throws IOException;
    }

    /** A socket that sends to one address. */
    static final class Outlet implements Closeable {
        private final Closeable socket;
        private final Send send;

        private Outlet(Closeable socket, Send send) {
            this.socket = socket;
            this.send = send;
        }

        void send(byte[] bytes) throws IOException {
            send.send(bytes);
        }

        @Override
        public void close() throws IOException {
            socket.close();
        }
    }

    Outlet open(InetSocketAddress to) throws IOException {
        switch (this) {
            case SEND:
                return sending(DatagramChannel.open(), to);
            case SEND_ON_IPV4:
                return sending(DatagramChannel.open(StandardProtocolFamily.INET), to);
            case SEND_WITHOUT_BLOCKING:
                return sending((DatagramChannel) DatagramChannel.open().configureBlocking(false), to);
            case SOCKET:
                return sending(new DatagramSocket(), to);
            case CONNECTED_SOCKET:
                DatagramSocket connected = new DatagramSocket();
                connected.connect(to);
                return sending(connected, to);
            case MULTICAST_SOCKET:
                MulticastSocket multicast = new MulticastSocket();
                multicast.setTrafficClass(0x10);
                return sending(multicast, to);
            case ADAPTOR:
                return sending(DatagramChannel.open().socket(), to);
            default:
                return writing(DatagramChannel.open().connect(to));
        }
    }

    private static Outlet sending(DatagramChannel channel, InetSocketAddress to) {
        return new Outlet(channel, bytes -> checkAll(channel.send(ByteBuffer.wrap(bytes), to), bytes));
    }

    private static Outlet sending(DatagramSocket socket, InetSocketAddress to) {
        return new Outlet(socket, bytes -> {
            byte[] padded = new byte[bytes.length + 6];
            System.arraycopy(bytes, 0, padded, 3, bytes.length);
            socket.send(new DatagramPacket(padded, 3, bytes.length, to));
        });
    }

    private Outlet writing(DatagramChannel channel) {
        ByteBuffer direct = ByteBuffer.allocateDirect(70_000);
        return new Outlet(channel, bytes -> {
            if (this == GATHER) {
                ByteBuffer[] parts = {ByteBuffer.wrap(bytes, 0, 3), ByteBuffer.wrap(bytes, 3, bytes.length - 3)};
                checkAll(channel.write(parts), bytes);
            } else {
                ByteBuffer whole = this == WRITE
                        ? ByteBuffer.wrap(bytes)
                        : direct.clear().put(bytes).flip();
                checkAll(channel.write(whole), bytes);
            }
        });
    }

    private static void checkAll(long sent, byte[] bytes) {
        Inbox.check(sent == bytes.length, "a datagram was not taken whole");
    }
}
