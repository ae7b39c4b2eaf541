/**
 * Finds the application's Micrometer registries. Internal: not an API.
 */
@NullMarked
package dev.systally.probe.micrometer;

import org.jspecify.annotations.NullMarked;
