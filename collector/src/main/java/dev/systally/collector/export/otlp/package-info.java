/**
 * The series pushed over OTLP/HTTP. May import export and export.micrometer. Internal: not an API.
 */
@NullMarked
package dev.systally.collector.export.otlp;

import org.jspecify.annotations.NullMarked;
