package dev.systally.tests.datagrams;

import static dev.systally.tests.datagrams.Inbox.check;

import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.PortUnreachableException;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.channels.Selector;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * Sends bursts in each {@link Way} to each loopback address that it is given, and then meets refusals and the other
 * cures. It checks what arrives, and looks up a path on each side of the bursts, as a mark for strace.
 */
public final class Sends {
    public static final int REQUESTS = 15;

    private Sends() {}

    public static void main(String[] hosts) throws Exception {
        Inbox.awaitAgent();
        for (String host : hosts) {
            for (Way way : Way.values()) {
                if (way != Way.SEND_ON_IPV4 || !host.contains(":")) {
                    requests(way, host);
                }
            }
        }
        for (Way way : new Way[] {Way.WRITE, Way.CONNECTED_SOCKET}) {
            tooLarge(way, hosts[0]);
            unreachable(way, hosts[0]);
        }
        besideOtherCures(hosts[0]);
        if (Runtime.version().feature() >= 21) {
            ExecutorService virtual = (ExecutorService)
                    Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
            virtual.submit((Callable<Object>) () -> requests(Way.GATHER, hosts[0]))
                    .get();
        }
    }

    private static Object requests(Way way, String host) throws Exception {
        Inbox inbox = new Inbox(host);
        try (Way.Outlet outlet = way.open(inbox.address);
                Selector selector = Selector.open()) {
            inbox.burst(outlet, 80);
            selector.selectNow();
            new File(way + "-" + host + "-begins").exists();
            for (int request = 0; request < REQUESTS; request++) {
                inbox.burst(outlet, 40);
                selector.selectNow();
                inbox.checkWhole();
            }
            new File(way + "-" + host + "-ends").exists();
            inbox.hold(outlet);
        }
        inbox.checkWhole();
        return inbox;
    }

    private static void tooLarge(Way way, String host) throws Exception {
        Inbox inbox = new Inbox(host);
        try (Way.Outlet outlet = way.open(inbox.address)) {
            inbox.hold(outlet);
            try {
                outlet.send(new byte[66_000]);
                check(false, "an oversized datagram was taken");
            } catch (IOException e) {
                inbox.checkWhole();
            }
        }
    }

    private static void unreachable(Way way, String host) throws Exception {
        Inbox inbox = new Inbox(host);
        try (Way.Outlet outlet = way.open(inbox.address);
                Selector selector = Selector.open()) {
            inbox.hold(outlet);
            inbox.close();
            selector.selectNow();
            try {
                inbox.burst(outlet, 1);
                check(false, "the closed port went unreported");
            } catch (PortUnreachableException e) {
                check(e.getStackTrace()[0].getClassName().startsWith("dev.systally"), "the flush did not notice");
            }
        }
    }

    /** Whichever of a stream, a file and datagrams is written next, the one before has left. */
    private static void besideOtherCures(String host) throws Exception {
        Inbox inbox = new Inbox(host);
        File journal = new File("journal");
        try (Way.Outlet outlet = Way.SEND.open(inbox.address);
                ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                Socket client = new Socket(server.getInetAddress(), server.getLocalPort());
                Socket peer = server.accept();
                OutputStream file = new FileOutputStream(journal)) {
            client.setTcpNoDelay(true);
            InputStream arrived = peer.getInputStream();
            alternate(inbox, outlet, client.getOutputStream(), () -> (long) arrived.available());
            // A close with unread bytes would reset the connection.
            arrived.readNBytes(arrived.available());
            alternate(inbox, outlet, file, journal::length);
        }
    }

    private static void alternate(Inbox inbox, Way.Outlet outlet, OutputStream other, Callable<Long> arrived)
            throws Exception {
        long written = 0;
        for (int round = 0, timesHeld = 0; timesHeld < 3; round++) {
            check(round < 50, "the other cure held nothing");
            inbox.hold(outlet);
            other.write(0);
            inbox.checkWhole();
            for (int i = 0; i < 499; i++) {
                other.write(i);
            }
            written += 500;
            timesHeld += Inbox.outside(arrived) < written ? 1 : 0;
            inbox.burst(outlet, 1);
            check(Inbox.outside(arrived) == written, "a datagram overtook held bytes");
        }
    }
}
