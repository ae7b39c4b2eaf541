/**
 * Exchanges, the round trips that a request makes to its peers: their counts, and the lines that repeat them. Imports
 * count and label. Boot loader, so it uses no lambdas. Internal: not an API.
 */
@NullMarked
package dev.systally.runtime.exchange;

import org.jspecify.annotations.NullMarked;
