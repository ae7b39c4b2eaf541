/**
 * The series as Prometheus text. May import export and model. Internal: not an API.
 */
@NullMarked
package dev.systally.collector.export.prometheus;

import org.jspecify.annotations.NullMarked;
