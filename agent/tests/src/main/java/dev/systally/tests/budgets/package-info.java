/** A service to hold to a budget. Imports nothing of the agent. Internal: not an API. */
@NullMarked
package dev.systally.tests.budgets;

import org.jspecify.annotations.NullMarked;
