package dev.systally.probe.tally;

import dev.systally.runtime.jvm.Platform;
import dev.systally.runtime.request.ThreadState;
import java.lang.reflect.Field;
import org.jspecify.annotations.Nullable;

/**
 * Finds another thread's state among its thread locals. It only reads, takes no lock and loads no class, so it is safe
 * inside the scheduler of virtual threads. While the other thread changes its table, it may find nothing.
 */
final class ThreadStates {
    private final long threadLocals;
    private final long table;
    private final long value;
    private final int hash;

    ThreadStates() throws ReflectiveOperationException {
        threadLocals = offsetOf(Thread.class, "threadLocals");
        table = offsetOf(Class.forName("java.lang.ThreadLocal$ThreadLocalMap"), "table");
        value = offsetOf(Class.forName("java.lang.ThreadLocal$ThreadLocalMap$Entry"), "value");
        hash = Platform.get().getInt(ThreadState.local(), offsetOf(ThreadLocal.class, "threadLocalHashCode"));
    }

    private static long offsetOf(Class<?> owner, String name) throws NoSuchFieldException {
        Field field = owner.getDeclaredField(name);
        return Platform.get().offsetOf(field);
    }

    @Nullable
    ThreadState of(@Nullable Object thread) {
        Object map = thread instanceof Thread ? Platform.get().getReference(thread, threadLocals) : null;
        @Nullable
        Object[] entries = map == null ? null : (Object[]) Platform.get().getReference(map, table);
        // The table's length is a power of two, and an entry lies at its hash or in the unbroken run after it.
        for (int step = 0; entries != null && step < entries.length; step++) {
            Object entry = entries[(hash + step) & (entries.length - 1)];
            if (entry == null) {
                break;
            }
            Object found = Platform.get().getReference(entry, value);
            if (found instanceof ThreadState) {
                return (ThreadState) found;
            }
        }
        return null;
    }
}
