package dev.systally.tests.sockets.scenario;

import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ProtocolFamily;
import java.net.SocketAddress;
import java.net.StandardProtocolFamily;
import java.net.StandardSocketOptions;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/** A listening socket on loopback. Each scenario has its own, and so its own target in the agent's metrics. */
final class Listener implements Closeable {
    final Api api;
    private final ServerSocketChannel server;

    Listener(Api api) throws IOException, ReflectiveOperationException {
        this.api = api;
        if (api == Api.UNIX) {
            Path folder = Files.createTempDirectory("uds");
            Path path = folder.resolve("socket");
            folder.toFile().deleteOnExit();
            path.toFile().deleteOnExit();
            server = (ServerSocketChannel) ServerSocketChannel.class
                    .getMethod("open", ProtocolFamily.class)
                    .invoke(null, StandardProtocolFamily.valueOf("UNIX"));
            server.bind((SocketAddress) Class.forName("java.net.UnixDomainSocketAddress")
                    .getMethod("of", Path.class)
                    .invoke(null, path));
        } else {
            server = ServerSocketChannel.open().bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 100);
        }
    }

    /** The port, or 0 for a Unix domain socket. */
    int port() throws IOException {
        return api == Api.UNIX ? 0 : ((InetSocketAddress) server.getLocalAddress()).getPort();
    }

    void setReceiveBuffer(int bytes) throws IOException {
        server.setOption(StandardSocketOptions.SO_RCVBUF, bytes);
    }

    Link connect() throws IOException {
        return connect(api);
    }

    synchronized Link connect(Api with) throws IOException {
        Sender sender = Sender.connect(with, server.getLocalAddress());
        return new Link(sender, server.accept());
    }

    @Override
    public void close() throws IOException {
        server.close();
    }
}
