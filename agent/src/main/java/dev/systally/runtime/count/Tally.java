package dev.systally.runtime.count;

import org.jspecify.annotations.Nullable;

/** Calls whose route is not known yet: a list with a link for each target, syscall and slot. One thread has it at a time. */
final class Tally {
    final Target target;
    final Syscall syscall;
    final int slot;
    long calls;
    long bytes;
    long nanos;

    @Nullable
    Site site;

    @Nullable
    Tally next;

    Tally(Target target, Syscall syscall, int slot, @Nullable Tally next) {
        this.target = target;
        this.syscall = syscall;
        this.slot = slot;
        this.next = next;
    }
}
