/**
 * Turns runs of small socket writes into one writev; begin at {@code SocketCure}. Boot loader: imports only
 * java.base and {@code dev.systally.runtime}. Internal: not an API.
 */
@NullMarked
package dev.systally.runtime.cure.socket;

import org.jspecify.annotations.NullMarked;
