/**
 * The application that the tests of {@code otlp} run.
 * Imports nothing of the agent. Internal: not an API.
 */
@NullMarked
package dev.systally.tests.otlp;

import org.jspecify.annotations.NullMarked;
