/** Programs whose syscalls are counted twice: by Systally and by strace. */
@NullMarked
package dev.systally.tests.counting;

import org.jspecify.annotations.NullMarked;
