package dev.systally.junit;

import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.function.ThrowingSupplier;

/**
 * Holds a block of a test to a budget, which leaves out what the test does to prepare or to warm up.
 *
 * <pre>{@code
 * assertWithinBudget("writes=2 syncs=1", () -> journal.append(entries));
 * List<Order> all = assertWithinBudget("exchanges=1", () -> orders.findAll());
 * }</pre>
 *
 * <p>{@link SyscallBudget} says what a budget's lines are, and which calls count. Blocks may be nested.
 */
public final class Syscalls {
    private Syscalls() {}

    /**
     * Runs a block, and fails if it does more than its budget. What the block throws passes through as it is.
     *
     * @param budget one line, or several with line breaks between them
     * @param block the code to measure
     * @throws AssertionError if a limit is exceeded, or its route had no request
     * @throws IllegalArgumentException if the budget cannot be read, in which case the block is not run
     * @throws IllegalStateException if the agent cannot run in this JVM
     */
    public static void assertWithinBudget(String budget, Executable block) {
        assertWithinBudget(budget, () -> {
            block.execute();
            return true;
        });
    }

    /**
     * The same for a block with a result.
     *
     * @param <T> the type of the result
     * @param budget one line, or several with line breaks between them
     * @param block the code to measure
     * @return the block's result
     */
    public static <T extends @Nullable Object> T assertWithinBudget(String budget, ThrowingSupplier<T> block) {
        Map.Entry<Runnable, Supplier<String>> watch = TestAgent.start().apply(budget);
        T result;
        try {
            result = block.get();
        } catch (Throwable thrown) {
            throw Syscalls.<RuntimeException>unchecked(thrown);
        } finally {
            watch.getKey().run();
        }
        String failure = watch.getValue().get();
        if (!failure.isEmpty()) {
            throw new AssertionError("The syscall budget was not met.\n\n" + failure);
        }
        return result;
    }

    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
    private static <E extends Throwable> E unchecked(Throwable thrown) throws E {
        throw (E) thrown;
    }
}
