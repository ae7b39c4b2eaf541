/** Medians, their intervals and Markdown tables. Imports nothing else of ours. Internal: not an API. */
@NullMarked
package dev.systally.benchmark.result;

import org.jspecify.annotations.NullMarked;
