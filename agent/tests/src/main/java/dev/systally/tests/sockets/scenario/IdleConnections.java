package dev.systally.tests.sockets.scenario;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Opens 5,000 connections, sends a burst on each, and prints how many KiB of memory the bursts left in use. */
public final class IdleConnections {
    private IdleConnections() {}

    public static void main(String[] args) throws Exception {
        List<Link> links = new ArrayList<>();
        try (Listener listener = new Listener(Api.CHANNEL)) {
            for (int i = 0; i < 5000; i++) {
                links.add(listener.connect());
            }
            long before = dataKibibytes();
            for (Link link : links) {
                link.sendLines(20);
                link.receiveSent();
            }
            System.out.println(dataKibibytes() - before);
        }
    }

    /** Private writable memory, touched or not, as the kernel counts it. */
    private static long dataKibibytes() throws IOException {
        for (String line : Files.readAllLines(Path.of("/proc/self/status"))) {
            if (line.startsWith("VmData:")) {
                return Long.parseLong(line.replaceAll("\\D", ""));
            }
        }
        throw new IOException("/proc/self/status has no VmData");
    }
}
