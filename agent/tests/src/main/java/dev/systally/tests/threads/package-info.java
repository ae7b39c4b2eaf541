/** Programs that hand work to other threads. They need no server: {@code request.methods} makes their requests. */
@NullMarked
package dev.systally.tests.threads;

import org.jspecify.annotations.NullMarked;
