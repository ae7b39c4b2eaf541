/** Programs for the run command to start. Imports nothing of the agent. Internal: not an API. */
@NullMarked
package dev.systally.tests.run;

import org.jspecify.annotations.NullMarked;
