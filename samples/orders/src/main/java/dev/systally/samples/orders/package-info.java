/**
 * An ordinary Spring Boot service on PostgreSQL, Redis, Kafka and a supplier's HTTP API. Each route under /v1 makes a
 * round trip for each item, and its twin under /v2 gives the same answer with one. Imports nothing of the agent.
 * Internal: not an API.
 */
@NullMarked
package dev.systally.samples.orders;

import org.jspecify.annotations.NullMarked;
