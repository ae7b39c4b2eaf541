/**
 * Small wasteful programs, each with the fix that its finding names. Imports nothing of the agent. Internal: not an API.
 */
@NullMarked
package dev.systally.tests.findings;

import org.jspecify.annotations.NullMarked;
