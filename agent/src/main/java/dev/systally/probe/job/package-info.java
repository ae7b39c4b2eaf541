/**
 * Makes requests of messages and scheduled jobs. Each goes by the code that handles it, never by a topic or queue, whose
 * name a client may have chosen. Imports probe, runtime and weave's Point. Internal: not an API.
 */
@NullMarked
package dev.systally.probe.job;

import org.jspecify.annotations.NullMarked;
