package dev.systally.tests.servers;

/** Jersey on Grizzly. */
class GrizzlyIT extends ServerContract {
    GrizzlyIT() {
        super("grizzly", "/{name}", Feature.WEBSOCKET, Feature.HTTP2);
    }
}
