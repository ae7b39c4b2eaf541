/**
 * A request as HTTP and gRPC servers know it, for their probes and their frameworks' to share. Imports the runtime.
 * Internal: not an API.
 */
@NullMarked
package dev.systally.probe.http;

import org.jspecify.annotations.NullMarked;
