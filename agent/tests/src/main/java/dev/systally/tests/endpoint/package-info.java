/** Programs that give the agent's endpoint and exit files something to show. May import only the JDK. */
@NullMarked
package dev.systally.tests.endpoint;

import org.jspecify.annotations.NullMarked;
