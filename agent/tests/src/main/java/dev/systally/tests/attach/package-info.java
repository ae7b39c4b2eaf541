/** A program to attach to. May import only the JDK. */
@NullMarked
package dev.systally.tests.attach;

import org.jspecify.annotations.NullMarked;
