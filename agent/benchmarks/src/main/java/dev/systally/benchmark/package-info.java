/**
 * The command line of samples/benchmark.sh.
 * May import its subpackages. Internal: not an API.
 */
@NullMarked
package dev.systally.benchmark;

import org.jspecify.annotations.NullMarked;
