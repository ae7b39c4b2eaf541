package dev.systally.probe.micrometer;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** The registries that the application has used, held weakly. Each lookup of a meter comes here, and takes no lock. */
public final class SeenRegistries {
    private static final AtomicReferenceArray<@Nullable WeakReference<Object>> SEEN = new AtomicReferenceArray<>(32);

    /** Runs on the application's thread, as a scrape or a push of its own begins. */
    public static volatile @Nullable Runnable beforeExport;

    private SeenRegistries() {}

    static void add(@Nullable Object registry) {
        int free = -1;
        WeakReference<Object> stale = null;
        for (int i = 0; i < SEEN.length(); i++) {
            WeakReference<Object> slot = SEEN.get(i);
            Object known = slot == null ? null : slot.get();
            if (known == registry) {
                return;
            } else if (known == null && free < 0) {
                free = i;
                stale = slot;
            }
        }
        // One that loses a race for the slot is added at its next use.
        if (free >= 0) {
            SEEN.compareAndSet(free, stale, new WeakReference<>(registry));
        }
    }

    public static List<Object> all() {
        List<Object> all = new ArrayList<>();
        for (int i = 0; i < SEEN.length(); i++) {
            WeakReference<Object> slot = SEEN.get(i);
            Object registry = slot == null ? null : slot.get();
            if (registry != null) {
                all.add(registry);
            }
        }
        return all;
    }
}
