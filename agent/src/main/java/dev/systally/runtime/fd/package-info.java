/**
 * Descriptors: what each is, from its opening to its close. Imports request and what that does.
 * Boot loader, so it uses no lambdas. Internal: not an API.
 */
@NullMarked
package dev.systally.runtime.fd;

import org.jspecify.annotations.NullMarked;
