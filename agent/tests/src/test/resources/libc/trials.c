/* The natives of Trials.java. It is compiled with -fexceptions, so a clean-up handler runs only if unwinding works. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <jni.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <time.h>
#include <ucontext.h>
#include <unistd.h>
#include <unwind.h>

#define NATIVE(type, name, ...) JNIEXPORT type Java_dev_systally_tests_libc_Trials_##name(JNIEnv *env, jclass c, ##__VA_ARGS__)
#define TRAP_FLAG 0x100
#define PATIENCE_SECONDS 60

/* Syscalls that a JVM hardly makes, by each way through libc: a bare wrapper, one that tests for an error, one that
 * can be cancelled, and syscall(). */
__attribute__((noinline)) int make_calls(int times) {
    int wrong = 0;
    char byte;
    for (int i = 0; i < times; i++) {
        wrong += getppid() != syscall(SYS_getppid);
        wrong += getsid(-1) != -1 || errno != ESRCH;
        wrong += pread(-1, &byte, 1, 0) != -1 || errno != EBADF;
    }
    return wrong;
}

NATIVE(jint, makeCalls, jint times) {
    return make_calls(times);
}

static void *make_calls_in_thread(void *times) {
    return (void *) (intptr_t) make_calls((intptr_t) times);
}

NATIVE(jint, makeCallsOnNativeThread, jint times) {
    pthread_t thread;
    void *wrong;
    pthread_create(&thread, NULL, make_calls_in_thread, (void *) (intptr_t) times);
    pthread_join(thread, &wrong);
    return (intptr_t) wrong;
}

NATIVE(jint, syscall, jint number) {
    return syscall(number) < 0 ? errno : 0;
}

/* Single steps. With the trap flag set, the processor raises SIGTRAP after each instruction. */

static volatile int steps_in_stubs;

static inline __attribute__((always_inline)) void step(int on) {
    /* The red zone may be in use. */
    __asm__ volatile("lea -128(%%rsp), %%rsp; pushfq; andq %0, (%%rsp); orq %1, (%%rsp); popfq; lea 128(%%rsp), %%rsp"
                     :
                     : "i"(~TRAP_FLAG), "r"(on ? (long) TRAP_FLAG : 0)
                     : "memory", "cc");
}

static void handle(int signal, void (*handler)(int, siginfo_t *, void *)) {
    struct sigaction action = {.sa_sigaction = handler, .sa_flags = SA_SIGINFO};
    sigaction(signal, &action, NULL);
}

/* A stub is the only code here that lies in no library. */
static int is_in_stub(void *context) {
    Dl_info library;
    return !dladdr((void *) ((ucontext_t *) context)->uc_mcontext.gregs[REG_RIP], &library);
}

static volatile int lost_stacks;

static _Unwind_Reason_Code look_for_caller(struct _Unwind_Context *frame, void *found) {
    *(int *) found |= _Unwind_GetRegionStart(frame) == (uintptr_t) make_calls;
    return *(int *) found ? _URC_END_OF_STACK : _URC_NO_REASON;
}

static void unwind_in_stub(int signal, siginfo_t *info, void *context) {
    int error = errno;
    if (is_in_stub(context)) {
        int found = 0;
        _Unwind_Backtrace(look_for_caller, &found);
        steps_in_stubs++;
        lost_stacks += !found;
    }
    errno = error;
}

static void *step_through_calls(void *unused) {
    step(1);
    intptr_t wrong = make_calls(1);
    step(0);
    return (void *) wrong;
}

NATIVE(jint, unwindFromEachInstruction) {
    pthread_t thread;
    void *wrong;
    steps_in_stubs = lost_stacks = 0;
    handle(SIGTRAP, unwind_in_stub);
    pthread_create(&thread, NULL, step_through_calls, NULL);
    pthread_join(thread, &wrong);
    return wrong || lost_stacks ? -1 : steps_in_stubs;
}

/* Cancels. */

static volatile int cancel_at, cleaned_up, reached_kernel;
static int silent_pipe[2];

static void clean_up(void *flag) {
    *(volatile int *) flag = 1;
}

static int is_cancelled_cleanly(pthread_t thread, volatile int *flag) {
    void *result;
    struct timespec deadline = {.tv_sec = time(NULL) + PATIENCE_SECONDS};
    return pthread_timedjoin_np(thread, &result, &deadline) == 0 && result == PTHREAD_CANCELED && *flag;
}

/* If the stubs are behind it, it lets the read return. */
static void cancel_in_stub(int signal, siginfo_t *info, void *context) {
    greg_t *registers = ((ucontext_t *) context)->uc_mcontext.gregs;
    int at_syscall = *(uint16_t *) registers[REG_RIP] == 0x050f;
    if (is_in_stub(context) && ++steps_in_stubs == cancel_at) {
        registers[REG_EFL] &= ~TRAP_FLAG;
        pthread_cancel(pthread_self());
    } else if (at_syscall && !reached_kernel) {
        reached_kernel = 1;
        syscall(SYS_write, silent_pipe[1], "", 1);
    }
}

static void *step_into_read(void *unused) {
    char byte;
    pthread_cleanup_push(clean_up, (void *) &cleaned_up);
    step(1);
    read(silent_pipe[0], &byte, 1);
    step(0);
    /* A cancel that came after the read is still pending. */
    pthread_testcancel();
    pthread_cleanup_pop(0);
    return NULL;
}

NATIVE(jint, cancelAtEachInstruction) {
    handle(SIGTRAP, cancel_in_stub);
    pipe(silent_pipe);
    for (cancel_at = 1;; cancel_at++) {
        pthread_t thread;
        steps_in_stubs = cleaned_up = reached_kernel = 0;
        pthread_create(&thread, NULL, step_into_read, NULL);
        int cleanly = is_cancelled_cleanly(thread, &cleaned_up);
        if (steps_in_stubs < cancel_at) {
            return steps_in_stubs;
        }
        if (!cleanly) {
            return -1;
        }
    }
}

struct busy {
    volatile int started, done, wrong;
};

static void *read_until_cancelled(void *argument) {
    struct busy *busy = argument;
    char byte;
    pthread_cleanup_push(clean_up, (void *) &busy->done);
    for (busy->started = 1;;) {
        read(-1, &byte, 1);
    }
    pthread_cleanup_pop(0);
}

static pthread_t start(void *(*work)(void *), struct busy *busy) {
    pthread_t thread;
    pthread_create(&thread, NULL, work, busy);
    while (!busy->started) {
        usleep(20);
    }
    return thread;
}

NATIVE(jboolean, cancelBusyThread) {
    struct busy busy = {0};
    pthread_t thread = start(read_until_cancelled, &busy);
    pthread_cancel(thread);
    return is_cancelled_cleanly(thread, &busy.done);
}

/* Signals. */

static volatile int wrong_in_handler;

static void call_in_handler(int signal, siginfo_t *info, void *context) {
    int error = errno;
    wrong_in_handler += make_calls(1);
    errno = error;
}

static void *call_until_done(void *argument) {
    struct busy *busy = argument;
    for (busy->started = 1; !busy->done;) {
        busy->wrong += make_calls(1);
    }
    return NULL;
}

NATIVE(jint, signalBusyThread, jint times) {
    struct busy busy = {0};
    handle(SIGUSR1, call_in_handler);
    pthread_t thread = start(call_until_done, &busy);
    for (int i = 0; i < times; i++) {
        pthread_kill(thread, SIGUSR1);
    }
    busy.done = 1;
    pthread_join(thread, NULL);
    return busy.wrong + wrong_in_handler;
}

/* Other tools. */

NATIVE(jint, setBreakpoint) {
    int memory = open("/proc/self/mem", O_WRONLY);
    int written = pwrite(memory, "\xcc", 1, (off_t) dlsym(RTLD_DEFAULT, "strfry"));
    close(memory);
    return written;
}

/* The signal arrives as the syscall returns, so the crash is inside a function of libc that has been patched. */
__attribute__((noinline)) int crash_in_libc(void) {
    return syscall(SYS_tgkill, getpid(), syscall(SYS_gettid), SIGSEGV) + 1;
}

NATIVE(jint, crash) {
    return crash_in_libc() + 1;
}
