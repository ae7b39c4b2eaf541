package dev.systally.tests.servers;

import org.junit.jupiter.api.Nested;

/** Undertow, with its own handlers, with plain servlets and with RESTEasy. */
class UndertowIT {
    @Nested
    class Handlers extends ServerContract {
        Handlers() {
            super("undertow", "/{name}");
        }
    }

    @Nested
    class Servlets extends ServerContract {
        Servlets() {
            super("undertow-servlets", "/*");
        }
    }

    @Nested
    class Resteasy extends ServerContract {
        Resteasy() {
            super("resteasy", "/{name}");
        }
    }
}
