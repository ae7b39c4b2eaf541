package dev.systally.spool;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileInputStream;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/** What Linux says about this process and about the one that wrote a spool. */
final class Processes {
    /** Counted from the state, which is the first field of /proc/PID/stat after the command name. */
    private static final int START_TIME_FIELD = 19;

    private Processes() {}

    /** The effective user. The owner of /proc/self will not do: it is root for a process that has capabilities. */
    static int user() throws IOException {
        String status = read("/proc/self/status");
        int real = status.indexOf("\nUid:\t") + "\nUid:\t".length();
        int effective = status.indexOf('\t', real) + 1;
        return (int) Long.parseLong(status.substring(effective, status.indexOf('\t', effective)));
    }

    static long ownPid() throws IOException {
        String stat = read("/proc/self/stat");
        return Long.parseLong(stat.substring(0, stat.indexOf(' ')));
    }

    /** In clock ticks since boot, which tells a process from a later one with its number; -1 if it is not running. */
    static long startOf(long pid) {
        try {
            String stat = read("/proc/" + pid + "/stat");
            String[] fields = stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1);
            boolean ended = fields[0].equals("Z") || fields[0].equals("X");
            return ended ? -1 : Long.parseLong(fields[START_TIME_FIELD]);
        } catch (IOException | IndexOutOfBoundsException gone) {
            return -1;
        }
    }

    /** By the table of mounts alone. The JDK's FileStore also goes by device numbers, which mislead on overlayfs. */
    static String fileSystemOf(Path real) throws IOException {
        String file = real + "/";
        String type = "unknown";
        int longest = 0;
        for (String line : read("/proc/self/mountinfo").split("\n", -1)) {
            List<String> fields = List.of(line.split(" ", -1));
            String mount = fields.size() > 4 ? fields.get(4).replace("\\040", " ") : "";
            if (mount.length() >= longest
                    && !mount.isEmpty()
                    && file.startsWith(mount.equals("/") ? mount : mount + "/")) {
                longest = mount.length();
                type = fields.get(fields.indexOf("-") + 1);
            }
        }
        return type;
    }

    /** A name for an open file that no rename can redirect. Java hides the descriptor's number, but not its position. */
    static Path pathOf(FileChannel open) throws IOException {
        long mark = ThreadLocalRandom.current().nextInt(1 << 30, Integer.MAX_VALUE);
        open.position(mark);
        try (DirectoryStream<Path> descriptors = Files.newDirectoryStream(Path.of("/proc/self/fdinfo"))) {
            for (Path descriptor : descriptors) {
                try {
                    if (read(descriptor.toString()).startsWith("pos:\t" + mark + "\n")) {
                        return Path.of("/proc/self/fd").resolve(descriptor.getFileName());
                    }
                } catch (IOException closed) {
                    // By another thread, since the listing.
                }
            }
        }
        throw new IOException("/proc does not say which file was opened");
    }

    private static String read(String path) throws IOException {
        try (FileInputStream in = new FileInputStream(path)) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }
}
