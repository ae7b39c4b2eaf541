package dev.systally.libc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.systally.collector.model.LibcCalls;
import dev.systally.runtime.count.Syscall;
import org.junit.jupiter.api.Test;

class SyscallTableTest {
    private final SyscallTable table = new SyscallTable();

    /** A call that the hooks know under another label would be counted under both. */
    @Test
    void hasEachLabelOfTheHooks() {
        assertThat(Syscall.ofHooks())
                .extracting(Syscall::label)
                .isSubsetOf(table.namesByLabel().keySet());
    }

    @Test
    void numbersThatItLacksShareOneName() {
        long[] calls = new long[512];
        calls[262] = 1;
        calls[400] = 2;
        calls[511] = 3;

        assertThat(table.byName(calls))
                .hasSize(2)
                .containsEntry("newfstatat", 1L)
                .containsEntry(LibcCalls.UNKNOWN, 5L);
    }
}
