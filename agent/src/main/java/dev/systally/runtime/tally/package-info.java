/**
 * The ledger of {@code count=all}: takes what was counted in libc, less what the hooks counted, and gives it to routes.
 * Imports the rooms before fd. Boot loader, so it uses no lambdas. Internal: not an API.
 */
@NullMarked
package dev.systally.runtime.tally;

import org.jspecify.annotations.NullMarked;
