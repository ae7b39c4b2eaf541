/**
 * The few words that the hooks and the collector both use. In the agent they are defined in the boot loader, so they
 * import java.base alone. Internal: not an API.
 */
@NullMarked
package dev.systally.collector.term;

import org.jspecify.annotations.NullMarked;
