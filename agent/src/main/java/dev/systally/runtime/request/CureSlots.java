package dev.systally.runtime.request;

import org.jspecify.annotations.Nullable;

/** What the cures keep on a descriptor or a thread, each in its own slot. With none on, it takes no memory. */
public final class CureSlots {
    public static final int COUNT = 5;

    @SuppressWarnings("MutablePublicArray") // Nothing stores into a published array.
    public static final @Nullable Object[] EMPTY = new Object[COUNT];

    private CureSlots() {}

    public static @Nullable Object[] with(@Nullable Object[] slots, int slot, @Nullable Object state) {
        @Nullable Object[] changed = slots.clone();
        changed[slot] = state;
        return changed;
    }
}
