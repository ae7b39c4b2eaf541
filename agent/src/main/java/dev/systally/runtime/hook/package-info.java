/**
 * The way in: a native's row, the fast and the slow path, the ledger, and what a cure is. Begin at {@code FastPath}.
 * Imports the rest of the runtime but the cures. Boot loader, so it uses no lambdas. Internal: not an API.
 */
@NullMarked
package dev.systally.runtime.hook;

import org.jspecify.annotations.NullMarked;
