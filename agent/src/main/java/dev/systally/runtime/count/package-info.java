/**
 * The counters for each route, target and syscall, and the sampled lines. Imports label.
 * Boot loader, so it uses no lambdas. Internal: not an API.
 */
@NullMarked
package dev.systally.runtime.count;

import org.jspecify.annotations.NullMarked;
