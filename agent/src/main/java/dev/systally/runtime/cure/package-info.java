/**
 * What the cures share: their counts, and what they ask of the kernel about files. Imports hook and what that does.
 * Boot loader, so it uses no lambdas. Internal: not an API.
 */
@NullMarked
package dev.systally.runtime.cure;

import org.jspecify.annotations.NullMarked;
