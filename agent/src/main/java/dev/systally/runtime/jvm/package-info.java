/**
 * What the runtime needs from inside the JVM, and where it leaves its faults. Imports java.base alone.
 * Boot loader, so it uses no lambdas. Internal: not an API.
 */
@NullMarked
package dev.systally.runtime.jvm;

import org.jspecify.annotations.NullMarked;
