/**
 * The native side of {@code count=all}: finds, patches and restores the syscall sites of libc. Begin at {@code Libc}.
 * Imports the runtime, and is loaded only when asked for. Internal: not an API.
 */
@NullMarked
package dev.systally.libc;

import org.jspecify.annotations.NullMarked;
