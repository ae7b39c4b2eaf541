package dev.systally.spool;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** One stat of a file or folder. */
final class FileFacts {
    static final int REGULAR_FILE = 0100000;
    static final int DIRECTORY = 0040000;
    static final int SYMBOLIC_LINK = 0120000;

    static final int WRITE = 2;
    static final int SEARCH = 1;

    private static final int TYPE_BITS = 0170000;
    private static final int GROUP_SHIFT = 3;

    final int type;
    final int permissions;
    final int owner;
    final int group;
    final long inode;
    final long size;
    final long modifiedMicros;

    FileFacts(Path path, LinkOption... options) throws IOException {
        Map<String, Object> all = Files.readAttributes(path, "unix:mode,uid,gid,ino,size,lastModifiedTime", options);
        int mode = (Integer) all.getOrDefault("mode", 0);
        type = mode & TYPE_BITS;
        permissions = mode & ~TYPE_BITS;
        owner = (Integer) all.getOrDefault("uid", -1);
        group = (Integer) all.getOrDefault("gid", -1);
        inode = (Long) all.getOrDefault("ino", -1L);
        size = (Long) all.getOrDefault("size", -1L);
        FileTime modified = (FileTime) all.getOrDefault("lastModifiedTime", FileTime.fromMillis(0));
        modifiedMicros = modified.to(TimeUnit.MICROSECONDS);
    }

    boolean letsEveryone(int access) {
        return (permissions & access) != 0;
    }

    boolean letsItsGroup(int access) {
        return (permissions & (access << GROUP_SHIFT)) != 0;
    }

    boolean letsMembersOf(int someGroup, int access) {
        return someGroup == group ? letsItsGroup(access) : letsEveryone(access);
    }
}
