/**
 * Reads ahead in files, and serves small reads from that until the process hears from outside. Begin at
 * {@code ReadCure}. Imports no other cure. Boot loader, so it uses no lambdas. Internal: not an API.
 */
@NullMarked
package dev.systally.runtime.cure.read;

import org.jspecify.annotations.NullMarked;
