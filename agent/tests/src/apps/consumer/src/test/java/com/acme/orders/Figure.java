package com.acme.orders;

import static dev.systally.junit.Syscalls.assertWithinBudget;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import org.junit.jupiter.api.function.Executable;

/** A budget has only an upper bound. The exact figure is in the message of one that allows nothing. */
final class Figure {
    private Figure() {}

    static void assertExactly(int expected, String what, Executable block) {
        AssertionError failure = assertThrows(AssertionError.class, () -> assertWithinBudget(what + "=0", block));
        assertThat(failure.getMessage()).containsPattern(" 1 +" + expected + " +0 +OVER");
    }
}
