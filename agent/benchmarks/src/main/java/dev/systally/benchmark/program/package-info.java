/**
 * Small programs that a section starts in JVMs of their own.
 * Imports nothing else of ours. Internal: not an API.
 */
@NullMarked
package dev.systally.benchmark.program;

import org.jspecify.annotations.NullMarked;
