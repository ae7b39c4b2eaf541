/**
 * Budgets of syscalls and round trips for JUnit Jupiter tests: {@link dev.systally.junit.SyscallBudget} for a test or a
 * route, and {@link dev.systally.junit.Syscalls} for a block. These two are all of Systally's public Java.
 *
 * <p>The first budget attaches the agent to the test's JVM, unless that was started with it. No port is opened.
 */
@NullMarked
package dev.systally.junit;

import org.jspecify.annotations.NullMarked;
