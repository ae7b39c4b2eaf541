/**
 * Holds small writes to logs and files in the spool, and flushes them before anything can miss them. Begin at
 * {@code WriteCure}. Imports no other cure. Boot loader, so it uses no lambdas. Internal: not an API.
 */
@NullMarked
package dev.systally.runtime.cure.write;

import org.jspecify.annotations.NullMarked;
