package dev.systally.runtime.count;

import dev.systally.runtime.label.Target;
import org.jspecify.annotations.Nullable;

/** Calls whose route is not known yet: a list with a link for each target, syscall and slot. One thread has it at a time. */
final class UnroutedTally {
    final Target target;
    final Syscall syscall;
    final int slot;
    long calls;
    long bytes;
    long nanos;

    @Nullable
    SampledSite site;

    @Nullable
    UnroutedTally next;

    UnroutedTally(Target target, Syscall syscall, int slot, @Nullable UnroutedTally next) {
        this.target = target;
        this.syscall = syscall;
        this.slot = slot;
        this.next = next;
    }
}
