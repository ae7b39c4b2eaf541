/**
 * What the cures of streams and of datagrams share: buffers, the timer, pacing and barriers. Imports no cure.
 * Boot loader, so it uses no lambdas. Internal: not an API.
 */
@NullMarked
package dev.systally.runtime.cure.outbound;

import org.jspecify.annotations.NullMarked;
