/**
 * The report: one model, shown as text, JSON or HTML. Imports the findings and the model. Internal: not an API.
 */
@NullMarked
package dev.systally.collector.report;

import org.jspecify.annotations.NullMarked;
