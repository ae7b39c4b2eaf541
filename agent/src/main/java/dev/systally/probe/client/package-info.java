/**
 * Clients that do their I/O on threads of their own: what each needs beyond Netty's probes, so that an exchange is for the
 * request and the line that asked. Imports probe, its async and netty packages, runtime and weave's Point. Internal: not
 * an API.
 */
@NullMarked
package dev.systally.probe.client;

import org.jspecify.annotations.NullMarked;
