/** One program for each logging framework. Each has a logger for every kind of appender, named after it. */
@NullMarked
package dev.systally.tests.loggers;

import org.jspecify.annotations.NullMarked;
