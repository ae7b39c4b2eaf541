package dev.systally.install;

import dev.systally.runtime.fd.Descriptor;
import dev.systally.runtime.fd.Descriptors;
import dev.systally.runtime.label.Target;
import dev.systally.runtime.label.Targets;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** At an attach, learns from /proc where the open TCP and UDP sockets lead. Files are learnt on first use. */
final class OpenSockets {
    private static final String LISTENING = "0A";

    // The columns of /proc/net/tcp and udp.
    private static final int LOCAL = 1;
    private static final int REMOTE = 2;
    private static final int STATE = 3;
    private static final int INODE = 9;

    private OpenSockets() {}

    static void learn() {
        Map<String, String[]> byLink = new HashMap<>();
        Set<Integer> listening = new HashSet<>();
        Map<String, String[]> datagramsByLink = new HashMap<>();
        for (String[] row : rows("udp")) {
            datagramsByLink.put("socket:[" + row[INODE] + "]", row);
        }
        for (String[] row : rows("tcp")) {
            byLink.put("socket:[" + row[INODE] + "]", row);
            if (row[STATE].equals(LISTENING)) {
                listening.add(port(row[LOCAL]));
            }
        }
        String[] numbers = new File("/proc/self/fd").list();
        for (String number : numbers == null ? new String[0] : numbers) {
            try {
                String link =
                        Files.readSymbolicLink(Path.of("/proc/self/fd", number)).toString();
                String[] row = byLink.get(link);
                if (row != null && Integer.parseInt(number) > 2) {
                    learn(Integer.parseInt(number), link, row, listening.contains(port(row[LOCAL])));
                } else if (datagramsByLink.containsKey(link) && Integer.parseInt(number) > 2) {
                    learnDatagrams(
                            Integer.parseInt(number), link, datagramsByLink.get(link)[REMOTE]);
                }
            } catch (IOException e) {
                // It was closed meanwhile.
            }
        }
    }

    private static void learn(int number, String link, String[] row, boolean inbound) throws IOException {
        Descriptor socket = Descriptors.learn(new Descriptor(number, Targets.UNNAMED_SOCKET, link, false));
        if (link.equals(socket.path)) {
            socket.target = inbound ? Targets.listener("tcp:in:" + port(row[LOCAL])) : peer("tcp", row[REMOTE]);
            socket.stream = true;
            socket.accepted = inbound && !row[STATE].equals(LISTENING);
        }
    }

    private static void learnDatagrams(int number, String link, String remote) throws IOException {
        Descriptor socket = Descriptors.learn(new Descriptor(number, Targets.UNNAMED_SOCKET, link, false));
        if (link.equals(socket.path)) {
            socket.target = port(remote) == 0 ? Targets.UDP : peer("udp", remote);
        }
    }

    private static List<String[]> rows(String protocol) {
        List<String[]> rows = new ArrayList<>();
        for (String table : List.of(protocol, protocol + "6")) {
            try {
                for (String line : Files.readAllLines(Path.of("/proc/self/net", table), StandardCharsets.US_ASCII)) {
                    String[] row = line.trim().split(" +", -1);
                    if (row.length > INODE && row[LOCAL].indexOf(':') > 0) {
                        rows.add(row);
                    }
                }
            } catch (IOException e) {
                // No IPv6, or not Linux: those sockets go without a target.
            }
        }
        return rows;
    }

    private static int port(String endpoint) {
        return Integer.parseInt(endpoint.substring(endpoint.indexOf(':') + 1), 16);
    }

    /** The kernel prints an address as 32-bit words in the machine's byte order. */
    private static Target peer(String protocol, String endpoint) throws IOException {
        ByteBuffer address = ByteBuffer.allocate(endpoint.indexOf(':') / 2).order(ByteOrder.nativeOrder());
        for (int at = 0; address.hasRemaining(); at += 8) {
            address.putInt(Integer.parseUnsignedInt(endpoint.substring(at, at + 8), 16));
        }
        return Targets.peer(protocol, InetAddress.getByAddress(address.array()), port(endpoint));
    }
}
