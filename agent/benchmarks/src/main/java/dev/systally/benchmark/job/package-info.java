/**
 * Pieces of work that other people's libraries do on files, and the program that runs one in a JVM of its own.
 * Imports nothing else of ours. Internal: not an API.
 */
@NullMarked
package dev.systally.benchmark.job;

import org.jspecify.annotations.NullMarked;
