/**
 * The metrics and their capped series, made from snapshots, with one subpackage for each way out. May import finding
 * and model. Internal: not an API.
 */
@NullMarked
package dev.systally.collector.export;

import org.jspecify.annotations.NullMarked;
