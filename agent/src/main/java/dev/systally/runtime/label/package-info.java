/**
 * Routes and targets: their templates, their folding, their caps, and what of them may be exported. Imports the
 * collector's terms. Boot loader, so it uses no lambdas. Internal: not an API.
 */
@NullMarked
package dev.systally.runtime.label;

import org.jspecify.annotations.NullMarked;
