/**
 * Turns runs of small datagrams into one sendmmsg. Begin at {@code DatagramCure}. Imports no other cure.
 * Boot loader, so it uses no lambdas. Internal: not an API.
 */
@NullMarked
package dev.systally.runtime.cure.datagram;

import org.jspecify.annotations.NullMarked;
