package dev.systally.tests.sockets.scenario;

import static dev.systally.tests.sockets.scenario.Scenarios.background;
import static dev.systally.tests.sockets.scenario.Scenarios.check;

import dev.systally.tests.sockets.scenario.Scenarios.Scenario;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.nio.channels.FileChannel;
import java.nio.channels.Pipe;
import java.nio.channels.Selector;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import java.util.concurrent.Future;

/** Calls that must deliver earlier writes. Under a very long delay, a scenario stalls if its call does not. */
final class FlushPoints {
    static final int RUN = 200;

    static final Map<String, Scenario> ALL = Map.of(
            "read", FlushPoints::read,
            "readElsewhere", FlushPoints::readElsewhere,
            "select", FlushPoints::select,
            "available", FlushPoints::available,
            "transferTo", FlushPoints::transferTo,
            "largeWrite", FlushPoints::largeWrite,
            "gatheringWrite", FlushPoints::gatheringWrite,
            "urgentData", FlushPoints::urgentData,
            "lingerZero", FlushPoints::lingerZero,
            "datagrams", FlushPoints::datagrams);

    private FlushPoints() {}

    private static void read(Listener listener) throws Exception {
        try (Link link = listener.connect()) {
            link.sendLines(RUN);
            Future<?> peer = background(() -> {
                link.receiveSent();
                link.reply();
            });
            check(link.sender.read() == 1, "no reply");
            peer.get();
            // The first write after a read needs nothing to push it.
            link.sendLines(1);
            link.receiveSent();
        }
    }

    private static void readElsewhere(Listener listener) throws Exception {
        Pipe pipe = Pipe.open();
        try (Link link = listener.connect()) {
            link.sendLines(RUN);
            Future<?> peer = background(() -> {
                link.receiveSent();
                pipe.sink().close();
            });
            pipe.source().read(ByteBuffer.allocate(1));
            peer.get();
        }
    }

    private static void select(Listener listener) throws Exception {
        try (Link link = listener.connect();
                Selector selector = Selector.open()) {
            link.sendLines(RUN);
            selector.selectNow();
            background(link::receiveSent).get();
        }
    }

    private static void available(Listener listener) throws Exception {
        try (Link link = listener.connect()) {
            InputStream in = link.sender.socket().getInputStream();
            link.sendLines(RUN);
            check(in.available() == 0, "bytes from nowhere");
            background(link::receiveSent).get();
        }
    }

    private static void transferTo(Listener listener) throws Exception {
        try (Link link = listener.connect()) {
            ByteBuffer lines = link.next(RUN);
            try (FileChannel file = fileOf(link.next(20_000))) {
                for (int i = 1; i <= RUN; i++) {
                    link.sender.write(lines.limit(i));
                }
                // On another thread, so that only the socket itself can know of the earlier writes.
                background(() -> transfer(file, link)).get();
            }
            background(link::receiveSent).get();
        }
    }

    private static void transfer(FileChannel file, Link link) throws IOException {
        for (long at = 0; at < file.size(); ) {
            at += file.transferTo(at, file.size() - at, link.sender.channel());
        }
    }

    static FileChannel fileOf(ByteBuffer content) throws IOException {
        Path path = Files.createTempFile("transfer", ".bin");
        byte[] bytes = new byte[content.remaining()];
        content.get(bytes);
        Files.write(path, bytes);
        return FileChannel.open(path, StandardOpenOption.READ, StandardOpenOption.DELETE_ON_CLOSE);
    }

    private static void largeWrite(Listener listener) throws Exception {
        try (Link link = listener.connect()) {
            Future<?> peer = background(() -> link.receive(RUN * Link.LINE + 100_000));
            link.sendLines(RUN);
            link.send(100_000);
            peer.get();
        }
    }

    private static void gatheringWrite(Listener listener) throws Exception {
        try (Link link = listener.connect()) {
            for (int i = 0; i < RUN; i++) {
                link.sender.write(link.next(4), link.next(0), link.next(12));
            }
            link.sender.write(link.next(4), link.next(20_000));
            background(link::receiveSent).get();
        }
    }

    private static void urgentData(Listener listener) throws Exception {
        try (Link link = listener.connect()) {
            link.peer.socket().setOOBInline(true);
            link.sendLines(RUN);
            link.sender.socket().sendUrgentData(link.next(1).get());
            link.sendLines(RUN);
            background(link::receiveSent).get();
        }
    }

    private static void lingerZero(Listener listener) throws Exception {
        try (Link link = listener.connect()) {
            link.sendLines(RUN);
            link.sender.socket().setSoLinger(true, 0);
            link.sendLines(RUN);
            background(link::receiveSent).get();
        }
    }

    private static void datagrams(Listener unused) throws Exception {
        try (DatagramChannel in =
                        DatagramChannel.open().bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
                DatagramChannel out = DatagramChannel.open().connect(in.getLocalAddress())) {
            for (int i = 0; i < 50; i++) {
                out.write(ByteBuffer.allocate(Link.LINE));
            }
            for (int i = 0; i < 50; i++) {
                ByteBuffer datagram = ByteBuffer.allocate(4096);
                in.receive(datagram);
                check(datagram.position() == Link.LINE, "a datagram of " + datagram.position() + " bytes");
            }
        }
    }
}
