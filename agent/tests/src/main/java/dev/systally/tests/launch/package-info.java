/**
 * Small applications whose output and exit code must be the same with and without the agent.
 * Imports nothing of the agent. Internal: not an API.
 */
@NullMarked
package dev.systally.tests.launch;

import org.jspecify.annotations.NullMarked;
