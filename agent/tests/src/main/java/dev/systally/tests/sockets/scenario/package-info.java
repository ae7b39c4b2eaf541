/** Things that an application may rely on a socket for. Each holds on a plain JVM and must hold with batching. */
@NullMarked
package dev.systally.tests.sockets.scenario;

import org.jspecify.annotations.NullMarked;
