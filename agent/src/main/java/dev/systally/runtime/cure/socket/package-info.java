/**
 * Turns runs of small socket writes into one writev. Begin at {@code SocketCure}. Imports no other cure.
 * Boot loader, so it uses no lambdas. Internal: not an API.
 */
@NullMarked
package dev.systally.runtime.cure.socket;

import org.jspecify.annotations.NullMarked;
