/** Real client libraries at work. Each program prints its results, which batching must not change. */
@NullMarked
package dev.systally.tests.sockets.client;

import org.jspecify.annotations.NullMarked;
