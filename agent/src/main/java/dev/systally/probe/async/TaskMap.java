package dev.systally.probe.async;

import java.lang.ref.WeakReference;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import org.jspecify.annotations.Nullable;

/**
 * Holds a value for each task from the moment it is handed over until it runs.
 *
 * <p>Tasks are compared by identity, so none of the application's code runs here, and held weakly, since a task may be
 * dropped without ever running. A task that is submitted twice has two entries. There is no lock and no reference
 * queue, either of which can hang the virtual thread scheduler: dead entries are unlinked by whoever walks past them.
 */
public final class TaskMap<V> {
    private static final int BUCKETS = 1 << 14;

    /** Bounds the memory and the chains when an unbounded queue runs away. Later tasks are not followed. */
    static final int CAPACITY = BUCKETS * 16;

    /** How far {@link #put} looks for dead entries. One shared lambda can make a chain as long as its queue. */
    private static final int SWEEP = 8;

    /** How far {@link #takeOldest} looks, so that emptying a long queue of one lambda does not take quadratic time. */
    private static final int OLDEST_WITHIN = 256;

    private final AtomicReferenceArray<@Nullable Entry<V>> buckets = new AtomicReferenceArray<>(BUCKETS);
    private final AtomicInteger size = new AtomicInteger();

    public void put(Object task, V value) {
        int hash = System.identityHashCode(task);
        find(null, hash, SWEEP);
        if (size.get() >= CAPACITY) {
            return;
        }
        Entry<V> entry = new Entry<>(task, value);
        size.incrementAndGet();
        int bucket = hash & (BUCKETS - 1);
        do {
            Entry.NEXT.lazySet(entry, buckets.get(bucket));
        } while (!buckets.compareAndSet(bucket, entry.next, entry));
    }

    /** The task's newest value, which stays in the map. */
    public @Nullable V peek(Object task) {
        if (isEmpty()) {
            return null;
        }
        Entry<V> entry = find(task, System.identityHashCode(task), Integer.MAX_VALUE);
        return entry == null ? null : entry.value;
    }

    /** Removes the task's newest value. Each value is returned once, however many threads ask. */
    public @Nullable V take(Object task) {
        if (isEmpty()) {
            return null;
        }
        int hash = System.identityHashCode(task);
        for (Entry<V> entry; (entry = find(task, hash, Integer.MAX_VALUE)) != null; ) {
            V value = remove(entry);
            if (value != null) {
                find(null, hash, SWEEP);
                return value;
            }
        }
        return null;
    }

    /** The same for its oldest value, or with very many, for an old one. */
    @SuppressWarnings("ReferenceEquality")
    @Nullable
    V takeOldest(Object task) {
        if (isEmpty()) {
            return null;
        }
        int hash = System.identityHashCode(task);
        for (Entry<V> oldest; (oldest = find(task, hash, Integer.MAX_VALUE)) != null; ) {
            Entry<V> previous = oldest;
            int passed = 0;
            for (Entry<V> entry = oldest.next; entry != null && passed < OLDEST_WITHIN; entry = entry.next) {
                if (entry.value == null) {
                    previous.next = entry.next;
                } else {
                    oldest = entry.get() == task ? entry : oldest;
                    previous = entry;
                    passed++;
                }
            }
            V value = remove(oldest);
            if (value != null) {
                find(null, hash, SWEEP);
                return value;
            }
        }
        return null;
    }

    /** While nothing is waiting, this one read is all that a task pays. */
    boolean isEmpty() {
        return size.get() == 0;
    }

    /** Entries that wait, with those of collected tasks that nobody has walked past yet. */
    int size() {
        return size.get();
    }

    /**
     * Walks at most {@code limit} live entries of a chain, unlinking dead ones. Entries are added only at the head, so
     * two threads that unlink neighbours can at worst put a dead entry back; they cannot lose a live one.
     */
    @SuppressWarnings("ReferenceEquality")
    private @Nullable Entry<V> find(@Nullable Object task, int hash, int limit) {
        int bucket = hash & (BUCKETS - 1);
        Entry<V> previous = null;
        int passed = 0;
        for (Entry<V> entry = buckets.get(bucket); entry != null && passed < limit; entry = entry.next) {
            Object key = entry.get();
            if (key == null || entry.value == null) {
                remove(entry);
                if (previous == null) {
                    buckets.compareAndSet(bucket, entry, entry.next);
                } else {
                    previous.next = entry.next;
                }
            } else if (key == task) {
                return entry;
            } else {
                previous = entry;
                passed++;
            }
        }
        return null;
    }

    private @Nullable V remove(Entry<V> entry) {
        V value = entry.value;
        if (value == null || !Entry.VALUE.compareAndSet(entry, value, null)) {
            return null;
        }
        size.decrementAndGet();
        return value;
    }

    private static final class Entry<V> extends WeakReference<Object> {
        @SuppressWarnings("unchecked")
        static final AtomicReferenceFieldUpdater<Entry<?>, @Nullable Object> VALUE =
                AtomicReferenceFieldUpdater.newUpdater((Class<Entry<?>>) (Class<?>) Entry.class, Object.class, "value");

        @SuppressWarnings("unchecked")
        static final AtomicReferenceFieldUpdater<Entry<?>, @Nullable Entry<?>> NEXT =
                AtomicReferenceFieldUpdater.newUpdater(
                        (Class<Entry<?>>) (Class<?>) Entry.class, (Class<Entry<?>>) (Class<?>) Entry.class, "next");

        /** Null once the entry is dead. */
        volatile @Nullable V value;

        volatile @Nullable Entry<V> next;

        Entry(Object task, V value) {
            super(task);
            // A volatile store would cost a fence, and the entry is published later.
            VALUE.lazySet(this, value);
        }
    }
}
