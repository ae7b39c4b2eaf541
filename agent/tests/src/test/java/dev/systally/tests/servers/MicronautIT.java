package dev.systally.tests.servers;

/** Micronaut on its Netty server. */
class MicronautIT extends ServerContract {
    MicronautIT() {
        super("micronaut", "/{name}");
    }
}
