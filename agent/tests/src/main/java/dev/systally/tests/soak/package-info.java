/**
 * Applications that run for long, meet faults, or share their JVM with other agents.
 * Imports nothing of the agent. Internal: not an API.
 */
@NullMarked
package dev.systally.tests.soak;

import org.jspecify.annotations.NullMarked;
