/**
 * The way to the kernel for calls that the JDK has no native for. It is loaded only when asked for. Imports request.
 * Boot loader, so it uses no lambdas. Internal: not an API.
 */
@NullMarked
package dev.systally.runtime.bridge;

import org.jspecify.annotations.NullMarked;
