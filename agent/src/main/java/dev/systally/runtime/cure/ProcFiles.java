package dev.systally.runtime.cure;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.systally.runtime.request.ThreadState;
import java.io.BufferedReader;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.List;

/** What /proc says of this process. The calls count as the agent's, on whichever thread. */
public final class ProcFiles {
    private ProcFiles() {}

    public static int flags(int descriptor) throws IOException {
        return Integer.parseInt(info(descriptor, "flags:"), 8);
    }

    /** By its mount: on btrfs and overlayfs a file's device is not one that the table of mounts shows. */
    public static String fileSystem(int descriptor) throws IOException {
        List<String> mount = row("/proc/self/mountinfo", 0, info(descriptor, "mnt_id:"));
        return mount.get(mount.indexOf("-") + 1);
    }

    public static String path(int descriptor) throws IOException {
        return link("/proc/self/fd/" + descriptor);
    }

    public static boolean isLocalStream(long inode) {
        try {
            return row("/proc/self/net/unix", 6, Long.toString(inode)).get(4).equals("0001");
        } catch (IOException e) {
            return false;
        }
    }

    /** The soft limit, from the line "Max file size". */
    public static long largestFile() throws IOException {
        String limit = row("/proc/self/limits", 1, "file").get(3);
        return limit.equals("unlimited") ? Long.MAX_VALUE : Long.parseLong(limit);
    }

    public static long freeBytes(File file) {
        ThreadState thread = ThreadState.current();
        thread.agent++;
        try {
            return file.getUsableSpace();
        } finally {
            thread.agent--;
        }
    }

    /** Adds the files that this process has mapped or locked now. Only for a thread of the agent's. */
    static void addMappedAndLocked(DurableFiles durable) throws IOException {
        try (BufferedReader maps = open("/proc/self/maps")) {
            for (String line = maps.readLine(); line != null; line = maps.readLine()) {
                if (line.indexOf('/') > 0) {
                    durable.add(
                            DurableFiles.ANY_DEVICE,
                            Long.parseUnsignedLong(fields(line).get(4)));
                }
            }
        }
        String pid = link("/proc/self");
        if (!Files.isReadable(Paths.get("/proc/locks"))) {
            return;
        }
        try (BufferedReader locks = open("/proc/locks")) {
            for (String line = locks.readLine(); line != null; line = locks.readLine()) {
                List<String> lock = fields(line);
                if (lock.size() > 5 && lock.get(4).equals(pid)) {
                    String file = lock.get(5);
                    durable.add(
                            DurableFiles.ANY_DEVICE, Long.parseUnsignedLong(file.substring(file.lastIndexOf(':') + 1)));
                }
            }
        }
    }

    private static String info(int descriptor, String name) throws IOException {
        return row("/proc/self/fdinfo/" + descriptor, 0, name).get(1);
    }

    /** The first line of a table that has this value in this column. */
    private static List<String> row(String table, int column, String value) throws IOException {
        ThreadState thread = ThreadState.current();
        thread.agent++;
        try (BufferedReader lines = open(table)) {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                List<String> fields = fields(line);
                if (fields.size() > Math.max(1, column) && fields.get(column).equals(value)) {
                    return fields;
                }
            }
            throw new IOException(table + " has no " + value);
        } finally {
            thread.agent--;
        }
    }

    private static String link(String path) throws IOException {
        ThreadState thread = ThreadState.current();
        thread.agent++;
        try {
            return Files.readSymbolicLink(Paths.get(path)).toString();
        } finally {
            thread.agent--;
        }
    }

    private static BufferedReader open(String path) throws IOException {
        return new BufferedReader(new InputStreamReader(new FileInputStream(path), ISO_8859_1));
    }

    private static List<String> fields(String line) {
        List<String> fields = new ArrayList<>();
        int start = 0;
        for (int i = 0; i <= line.length(); i++) {
            if (i == line.length() || line.charAt(i) <= ' ') {
                if (i > start) {
                    fields.add(line.substring(start, i));
                }
                start = i + 1;
            }
        }
        return fields;
    }
}
