/**
 * Budgets of syscalls per request, and checking a report against one. Imports the report, the findings and the model.
 * Internal: not an API.
 */
@NullMarked
package dev.systally.collector.budget;

import org.jspecify.annotations.NullMarked;
