package dev.systally.tests.datagrams;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Sends a burst to a loopback port each time that a file of the next number appears, and ends as its argument says after
 * the last. Looking for a file flushes nothing, so what it holds stays held.
 */
public final class Holding {
    public static final int BURST = 50;

    private Holding() {}

    public static void main(String[] args) throws Exception {
        InetSocketAddress to = new InetSocketAddress(InetAddress.getLoopbackAddress(), Integer.parseInt(args[0]));
        Way.Outlet outlet = Way.WRITE.open(to);
        Inbox.awaitAgent();
        Inbox.outside(() -> Files.createFile(Path.of("ready")));
        for (int burst = 0; burst < Integer.parseInt(args[1]); burst++) {
            while (!Files.exists(Path.of("go" + burst))) {
                Thread.sleep(5);
            }
            for (int i = 0; i < BURST; i++) {
                outlet.send(Integer.toString(1000 + burst * BURST + i).getBytes(StandardCharsets.US_ASCII));
            }
            Path done = Path.of("done" + burst);
            Inbox.outside(() -> Files.createFile(done));
        }
        if (args[2].equals("halt")) {
            Runtime.getRuntime().halt(0);
        }
    }
}
