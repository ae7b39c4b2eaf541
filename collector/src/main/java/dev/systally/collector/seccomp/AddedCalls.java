package dev.systally.collector.seccomp;

import java.util.List;

/** The syscalls that a JVM in a container needs at times when no agent is counting. */
enum AddedCalls {
    /** Both install the filter before they drop their privileges, unless the container forbids gaining any. */
    RUNTIME(
            "what runc or crun calls between installing the filter and starting the program",
            "capget capset chdir close close_range dup2 dup3 epoll_ctl epoll_pwait execve faccessat2 fchdir fchown fcntl"
                    + " fstat fstatfs futex getcwd getdents64 getegid geteuid getgid getpid getppid getuid nanosleep"
                    + " newfstatat openat openat2 prctl read rt_sigreturn sched_yield setgid setgroups setresgid"
                    + " setresuid setsid setuid statx tgkill write"),

    /** As strace shows them for JDK 11 to 25, with each collector, on glibc 2.28 to 2.41. */
    START(
            "what the loader, a JVM and the agent call as they start",
            "access arch_prctl brk clock_getres clock_nanosleep clone clone3 connect fallocate fchmod flock ftruncate"
                    + " get_mempolicy getrandom getrusage getsockname getsockopt gettid ioctl lseek lstat madvise"
                    + " memfd_create mkdir mmap mprotect mremap munmap pread64 prlimit64 pwrite64 readlink rmdir rseq"
                    + " rt_sigaction rt_sigprocmask sched_getaffinity set_mempolicy set_robust_list set_tid_address"
                    + " setsockopt socket socketpair stat statfs sysinfo uname unlink"),

    UNSEEN(
            "what is called without libc: by the vDSO if it cannot answer, and by the kernel after a stop",
            "clock_gettime getcpu gettimeofday restart_syscall time"),

    /** A server wakes its own accept by connecting to it, and the agent replaces its report. */
    EXIT("what a JVM, its server and the agent call at exit", "chmod exit exit_group lchown poll rename shutdown"),

    CRASH("what a JVM calls to write a crash log", "dup pipe pipe2 writev");

    final String reason;

    @SuppressWarnings("ImmutableEnumChecker") // List.of makes it so.
    final List<String> names;

    AddedCalls(String reason, String names) {
        this.reason = reason;
        this.names = List.of(names.split(" ", -1));
    }
}
