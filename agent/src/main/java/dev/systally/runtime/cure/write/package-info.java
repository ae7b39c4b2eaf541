/**
 * Holds small writes to logs and files, and flushes them before anything can miss them. Begin at
 * {@code WriteCure}. Boot loader: imports only java.base and {@code dev.systally.runtime}. Internal: not an API.
 */
@NullMarked
package dev.systally.runtime.cure.write;

import org.jspecify.annotations.NullMarked;
