/**
 * What rewritten code calls, through the subclass that {@code weave.GateAlias} makes. Imports the runtime alone.
 * Internal: not an API.
 */
@NullMarked
package java.systally;

import org.jspecify.annotations.NullMarked;
