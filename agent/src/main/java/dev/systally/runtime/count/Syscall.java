package dev.systally.runtime.count;

import java.util.ArrayList;
import java.util.List;
import jdk.internal.vm.annotation.Stable;

/**
 * A syscall under strace's name, with its variants folded: {@link #STAT} is also fstat, statx and their kin. There is one
 * object for each label. The constants are those that the hooks count, and {@code count=all} adds the kernel's others.
 */
public final class Syscall {
    // None is 0, which the JIT compilers would not take for a constant.
    private static final int READS = 1;
    private static final int WRITES = 2;
    private static final int NO_BYTES = 3;

    private static final List<Syscall> ALL = new ArrayList<>();

    public static final Syscall READ = make("read", READS);
    public static final Syscall READV = make("readv", READS);
    public static final Syscall PREAD = make("pread", READS);
    public static final Syscall RECV = make("recv", READS);
    public static final Syscall WRITE = make("write", WRITES);
    public static final Syscall WRITEV = make("writev", WRITES);
    public static final Syscall PWRITE = make("pwrite", WRITES);
    public static final Syscall SEND = make("send", WRITES);
    public static final Syscall SENDFILE = make("sendfile", WRITES);
    public static final Syscall SPLICE = make("splice", WRITES);
    public static final Syscall OPEN = make("open", NO_BYTES);
    public static final Syscall CLOSE = make("close", NO_BYTES);
    public static final Syscall STAT = make("stat", NO_BYTES);
    public static final Syscall ACCESS = make("access", NO_BYTES);
    public static final Syscall READLINK = make("readlink", NO_BYTES);
    public static final Syscall SEEK = make("seek", NO_BYTES);
    public static final Syscall FSYNC = make("fsync", NO_BYTES);
    public static final Syscall TRUNCATE = make("truncate", NO_BYTES);
    public static final Syscall FCNTL = make("fcntl", NO_BYTES);
    public static final Syscall IOCTL = make("ioctl", NO_BYTES);
    public static final Syscall DUP = make("dup", NO_BYTES);
    public static final Syscall PIPE = make("pipe", NO_BYTES);
    public static final Syscall MMAP = make("mmap", NO_BYTES);
    public static final Syscall MUNMAP = make("munmap", NO_BYTES);
    public static final Syscall MSYNC = make("msync", NO_BYTES);
    public static final Syscall MADVISE = make("madvise", NO_BYTES);
    public static final Syscall MINCORE = make("mincore", NO_BYTES);
    public static final Syscall FADVISE = make("fadvise", NO_BYTES);
    public static final Syscall GETDENTS = make("getdents", NO_BYTES);
    public static final Syscall GETCWD = make("getcwd", NO_BYTES);
    public static final Syscall MKDIR = make("mkdir", NO_BYTES);
    public static final Syscall MKNOD = make("mknod", NO_BYTES);
    public static final Syscall RMDIR = make("rmdir", NO_BYTES);
    public static final Syscall UNLINK = make("unlink", NO_BYTES);
    public static final Syscall RENAME = make("rename", NO_BYTES);
    public static final Syscall LINK = make("link", NO_BYTES);
    public static final Syscall SYMLINK = make("symlink", NO_BYTES);
    public static final Syscall CHMOD = make("chmod", NO_BYTES);
    public static final Syscall CHOWN = make("chown", NO_BYTES);
    public static final Syscall UTIME = make("utime", NO_BYTES);
    public static final Syscall STATFS = make("statfs", NO_BYTES);
    public static final Syscall XATTR = make("xattr", NO_BYTES);
    public static final Syscall INOTIFY = make("inotify", NO_BYTES);
    public static final Syscall SOCKET = make("socket", NO_BYTES);
    public static final Syscall SOCKETPAIR = make("socketpair", NO_BYTES);
    public static final Syscall BIND = make("bind", NO_BYTES);
    public static final Syscall LISTEN = make("listen", NO_BYTES);
    public static final Syscall ACCEPT = make("accept", NO_BYTES);
    public static final Syscall CONNECT = make("connect", NO_BYTES);
    public static final Syscall SHUTDOWN = make("shutdown", NO_BYTES);
    public static final Syscall GETSOCKOPT = make("getsockopt", NO_BYTES);
    public static final Syscall SETSOCKOPT = make("setsockopt", NO_BYTES);
    public static final Syscall GETSOCKNAME = make("getsockname", NO_BYTES);
    public static final Syscall GETPEERNAME = make("getpeername", NO_BYTES);
    public static final Syscall POLL = make("poll", NO_BYTES);
    public static final Syscall EPOLL_CREATE = make("epoll_create", NO_BYTES);
    public static final Syscall EPOLL_CTL = make("epoll_ctl", NO_BYTES);
    public static final Syscall EPOLL_WAIT = make("epoll_wait", NO_BYTES);
    public static final Syscall EVENTFD = make("eventfd", NO_BYTES);
    public static final Syscall TIMERFD = make("timerfd", NO_BYTES);
    public static final Syscall IO_URING_SETUP = make("io_uring_setup", NO_BYTES);
    public static final Syscall IO_URING_ENTER = make("io_uring_enter", NO_BYTES);
    public static final Syscall GETPID = make("getpid", NO_BYTES);
    public static final Syscall TGKILL = make("tgkill", NO_BYTES);
    public static final Syscall CLONE = make("clone", NO_BYTES);
    public static final Syscall VFORK = make("vfork", NO_BYTES);
    public static final Syscall SCHED_YIELD = make("sched_yield", NO_BYTES);

    /** How many constants there are. */
    public static final int HOOKED = ALL.size();

    private final String label;
    private final int index;

    @Stable
    private final int way;

    private Syscall(String label, int index, int way) {
        this.label = label;
        this.index = index;
        this.way = way;
    }

    private static Syscall make(String label, int way) {
        Syscall made = new Syscall(label, ALL.size(), way);
        ALL.add(made);
        return made;
    }

    /** The constants. */
    public static synchronized List<Syscall> ofHooks() {
        return List.copyOf(ALL.subList(0, HOOKED));
    }

    /** Finds or makes one. Not for a hook to call. */
    public static synchronized Syscall labelled(String label) {
        for (Syscall known : ALL) {
            if (known.label.equals(label)) {
                return known;
            }
        }
        return make(label, NO_BYTES);
    }

    /** The name in metrics and reports. */
    public String label() {
        return label;
    }

    /** From 0, in the order in which they were made. */
    public int index() {
        return index;
    }

    public boolean isHooked() {
        return index < HOOKED;
    }

    public boolean reads() {
        return way == READS;
    }

    public boolean writes() {
        return way == WRITES;
    }

    public boolean carriesBytes() {
        return way != NO_BYTES;
    }

    @Override
    public String toString() {
        return label;
    }
}
