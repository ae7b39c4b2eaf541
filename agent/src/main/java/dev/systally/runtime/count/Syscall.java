package dev.systally.runtime.count;

import java.util.Locale;

/** A syscall under strace's name, with its variants folded: {@link #STAT} is also fstat, statx and their kin. */
@SuppressWarnings("EnumOrdinal") // The order below groups the reads, then the writes, then the rest.
public enum Syscall {
    READ,
    READV,
    PREAD,
    RECV,
    WRITE,
    WRITEV,
    PWRITE,
    SEND,
    SENDFILE,
    SPLICE,
    OPEN,
    CLOSE,
    STAT,
    ACCESS,
    READLINK,
    SEEK,
    FSYNC,
    TRUNCATE,
    FCNTL,
    IOCTL,
    DUP,
    PIPE,
    MMAP,
    MUNMAP,
    MSYNC,
    MADVISE,
    MINCORE,
    FADVISE,
    GETDENTS,
    GETCWD,
    MKDIR,
    MKNOD,
    RMDIR,
    UNLINK,
    RENAME,
    LINK,
    SYMLINK,
    CHMOD,
    CHOWN,
    UTIME,
    STATFS,
    XATTR,
    INOTIFY,
    SOCKET,
    SOCKETPAIR,
    BIND,
    LISTEN,
    ACCEPT,
    CONNECT,
    SHUTDOWN,
    GETSOCKOPT,
    SETSOCKOPT,
    GETSOCKNAME,
    GETPEERNAME,
    POLL,
    EPOLL_CREATE,
    EPOLL_CTL,
    EPOLL_WAIT,
    EVENTFD,
    TIMERFD,
    IO_URING_SETUP,
    IO_URING_ENTER,
    GETPID,
    TGKILL,
    CLONE,
    VFORK,
    SCHED_YIELD;

    private final String label = name().toLowerCase(Locale.ROOT);

    /** The name in metrics and reports. */
    public String label() {
        return label;
    }

    public boolean reads() {
        return ordinal() <= RECV.ordinal();
    }

    public boolean writes() {
        return !reads() && carriesBytes();
    }

    public boolean carriesBytes() {
        return ordinal() <= SPLICE.ordinal();
    }
}
