/**
 * What {@code count=all} must know of threads: their starts, their wake-ups and their turns on a carrier. Imports the
 * runtime and weave. It runs inside hooks, so it uses no lambdas. Internal: not an API.
 */
@NullMarked
package dev.systally.probe.tally;

import org.jspecify.annotations.NullMarked;
