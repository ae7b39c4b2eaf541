/** Programs whose syscalls the hooks in Java cannot see, and programs that try to break a patched libc. */
@NullMarked
package dev.systally.tests.libc;

import org.jspecify.annotations.NullMarked;
