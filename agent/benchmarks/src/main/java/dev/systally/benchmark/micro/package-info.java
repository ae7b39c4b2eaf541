/**
 * JMH benchmarks, run in forks with and without the packaged agent.
 * May import the agent's runtime. Internal: not an API.
 */
@NullMarked
package dev.systally.benchmark.micro;

import org.jspecify.annotations.NullMarked;
