/**
 * The series as meters in any copy of Micrometer, by reflection. May import export and model. Internal: not an API.
 */
@NullMarked
package dev.systally.collector.export.micrometer;

import org.jspecify.annotations.NullMarked;
