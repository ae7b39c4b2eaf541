/**
 * Whose call it is: requests, and the threads that work for them. It knows nothing of HTTP. Imports count, label and
 * jvm. Boot loader, so it uses no lambdas. Internal: not an API.
 */
@NullMarked
package dev.systally.runtime.request;

import org.jspecify.annotations.NullMarked;
