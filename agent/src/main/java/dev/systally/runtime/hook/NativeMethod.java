package dev.systally.runtime.hook;

import dev.systally.collector.term.Kind;
import dev.systally.runtime.count.Syscall;
import dev.systally.runtime.fd.Descriptor;
import dev.systally.runtime.label.Targets;
import java.util.HashMap;
import java.util.Map;
import jdk.internal.vm.annotation.ForceInline;
import jdk.internal.vm.annotation.Stable;
import org.jspecify.annotations.Nullable;

/** One row of a table of natives, as the hooks need it. */
public final class NativeMethod {
    /** It is one read or write, which is counted without a look at any object. */
    static final int CARRIES_BYTES = 1;

    /** Two clock reads are nothing beside it, and it is too rare for sampling to estimate. */
    static final int ALWAYS_TIMED = 2;

    /** It carries bytes and is timed like most, or is a selector's call on no descriptor. */
    static final int USUAL = 4;

    /** The object is a byte array, with an offset and a length that the native checks first. */
    public static final int TAKES_ARRAY = 8;

    /** Its call sites can skip it, so that a {@link Cure} may answer. */
    public static final int ANSWERABLE = 16;

    /** It is answerable, and one write of one run of bytes. */
    public static final int PLAIN_WRITE = 32;

    // Which way its first syscall carries bytes.
    public static final int READS = 64;
    static final int WRITES = 128;

    /** Its callers expect no IOException. */
    public static final int SILENT = 256;

    /** It is answerable, and one read of one run of bytes. */
    public static final int PLAIN_READ = 512;

    /** It reads or writes at the position in its flags, and leaves the descriptor's alone. */
    public static final int POSITIONAL = 1024;

    /** Rewritten code holds an index into this. A row is never replaced. */
    @Stable
    static final NativeMethod[] TABLE = new NativeMethod[768];

    private static final Map<String, Integer> ROWS = new HashMap<>();

    /** What a call acts on. */
    public enum Subject {
        NONE,
        DESCRIPTOR,
        PATH
    }

    /** Such as {@code java/io/FileOutputStream}. */
    public final String owner;

    /** Bits of {@link Effects}, with the top one always set, as in {@link #traits}. */
    @Stable
    private final int effects;

    @Stable
    public final CountingRule rule;

    @Stable
    public final Subject subject;

    /** The first syscall; null for {@link CountingRule#UNCOUNTED} and {@link CountingRule#HALT}. */
    @Stable
    public final @Nullable Syscall syscall;

    @Stable
    final Syscall[] syscalls;

    @Stable
    final ReturnStyle returns;

    /** For a call with no descriptor to tell its kind. */
    @Stable
    final Descriptor nowhere;

    /** Bits, with the top one always set, since the JIT compilers take no 0 or false for a constant. */
    @Stable
    private final int traits;

    public NativeMethod(
            String owner,
            CountingRule rule,
            Subject subject,
            Syscall[] syscalls,
            ReturnStyle returns,
            Kind kind,
            int effects,
            int statedTraits) {
        this.owner = owner;
        this.effects = Integer.MIN_VALUE | effects;
        this.rule = rule;
        this.subject = subject;
        this.syscalls = syscalls.clone();
        this.syscall = syscalls.length == 0 ? null : syscalls[0];
        this.returns = returns;
        this.nowhere = new Descriptor(-1, Targets.unnamed(kind), null, false);
        boolean carriesBytes = rule == CountingRule.BYTES || rule == CountingRule.SIZED || rule == CountingRule.DRAIN;
        boolean selects = rule == CountingRule.PLAIN
                && subject == Subject.NONE
                && syscalls.length == 1
                && (syscall == Syscall.EPOLL_WAIT || syscall == Syscall.EPOLL_CTL);
        boolean alwaysTimed = syscall == Syscall.FSYNC
                || syscall == Syscall.MSYNC
                || syscall == Syscall.SENDFILE
                || syscall == Syscall.CLONE;
        boolean answerable = (statedTraits & ANSWERABLE) != 0;
        this.traits = Integer.MIN_VALUE
                | (carriesBytes ? CARRIES_BYTES : 0)
                | (alwaysTimed ? ALWAYS_TIMED : 0)
                | (selects || (carriesBytes && !alwaysTimed && subject == Subject.DESCRIPTOR) ? USUAL : 0)
                | (syscall != null && syscall.reads() ? READS : 0)
                | (syscall != null && syscall.writes() ? WRITES : 0)
                | statedTraits
                | (answerable && (syscall == Syscall.WRITE || syscall == Syscall.PWRITE) ? PLAIN_WRITE : 0)
                | (answerable && (syscall == Syscall.READ || syscall == Syscall.PREAD) ? PLAIN_READ : 0)
                | (syscall == Syscall.PREAD || syscall == Syscall.PWRITE ? POSITIONAL : 0);
    }

    @ForceInline
    public boolean is(int trait) {
        return (traits & trait) != 0;
    }

    @ForceInline
    public boolean does(int anyOfEffects) {
        return (effects & anyOfEffects) != 0;
    }

    /** What a call that {@link #CARRIES_BYTES} carried, from its result and its size. Negative if it failed. */
    @ForceInline
    long bytes(long result, long size) {
        if (rule == CountingRule.BYTES || result < 0) {
            return result;
        }
        // A drain returns whether it read a selector's wake-up.
        return rule == CountingRule.DRAIN && result == 0 ? Call.WOULD_BLOCK : size;
    }

    /** Enters the row, and returns its index. A key keeps its row, so code from an earlier attach stays right. */
    public int register(String key) {
        synchronized (ROWS) {
            Integer known = ROWS.get(key);
            if (known != null) {
                return known;
            }
            int row = ROWS.size();
            TABLE[row] = this;
            ROWS.put(key, row);
            if (rule == CountingRule.HALT) {
                Hooks.haltRow = row;
            }
            return row;
        }
    }

    /** The index of a row by its owner and name, such as {@code java/io/FileOutputStream.writeBytes}; else -1. */
    public static int rowOf(String key) {
        synchronized (ROWS) {
            return ROWS.getOrDefault(key, -1);
        }
    }
}
