/**
 * What the batching of files and of sockets share: the counts for each target. Boot loader: imports only java.base and
 * {@code dev.systally.runtime}. Internal: not an API.
 */
@NullMarked
package dev.systally.runtime.cure;

import org.jspecify.annotations.NullMarked;
