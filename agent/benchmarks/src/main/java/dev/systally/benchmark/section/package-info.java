/**
 * One class for each section of the output.
 * May import its sibling packages and the fixture. Internal: not an API.
 */
@NullMarked
package dev.systally.benchmark.section;

import org.jspecify.annotations.NullMarked;
