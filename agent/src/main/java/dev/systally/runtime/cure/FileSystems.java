package dev.systally.runtime.cure;

import java.io.IOException;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Tells which file system a file is on, and whether a cure may touch it. */
public final class FileSystems {
    private static final Set<String> LOCAL =
            Set.of("ext2", "ext3", "ext4", "xfs", "btrfs", "zfs", "f2fs", "bcachefs", "tmpfs", "ramfs", "overlay");

    /** A device's number passes to another file system once its own is unmounted. */
    private static final long KEPT_NANOS = 60_000_000_000L;

    private final FileKernel kernel;
    private final ConcurrentHashMap<Long, String> byDevice = new ConcurrentHashMap<>();
    private volatile long readAt = System.nanoTime();

    public FileSystems(FileKernel kernel) {
        this.kernel = kernel;
    }

    /** Whether only this kernel writes to a type of file system, and takes the bytes at once. */
    public static boolean isLocal(String type) {
        return LOCAL.contains(type);
    }

    /** Whether it needs free space to overwrite a block, so that a store to a mapping can fault on a full disk. */
    public static boolean copiesOnWrite(String type) {
        return type.equals("btrfs") || type.equals("zfs") || type.equals("bcachefs");
    }

    public String typeOf(int descriptor, FileStatus file) throws IOException {
        long now = System.nanoTime();
        if (now - readAt > KEPT_NANOS) {
            readAt = now;
            byDevice.clear();
        }
        String type = byDevice.get(file.device);
        if (type == null) {
            type = kernel.fileSystem(descriptor);
            byDevice.put(file.device, type);
        }
        return type;
    }
}
