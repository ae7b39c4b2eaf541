/**
 * What stands in for servers and databases in tests: MockMvc, WebTestClient and embedded databases. Imports the probe
 * framework, http, async and the runtime. Internal: not an API.
 */
@NullMarked
package dev.systally.probe.testing;

import org.jspecify.annotations.NullMarked;
