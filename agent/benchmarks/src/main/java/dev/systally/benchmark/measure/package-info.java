/**
 * Ways to run a JVM, load it and read what it used.
 * May import the fixture. Internal: not an API.
 */
@NullMarked
package dev.systally.benchmark.measure;

import org.jspecify.annotations.NullMarked;
