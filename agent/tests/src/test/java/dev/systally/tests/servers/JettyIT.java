package dev.systally.tests.servers;

import org.junit.jupiter.api.Nested;

/** Jetty, with plain servlets, with its own handlers and under frameworks. */
class JettyIT {
    @Nested
    class Jetty9 extends ServerContract {
        Jetty9() {
            super("jetty-9", "/*");
        }
    }

    @Nested
    class Jetty11 extends ServerContract {
        Jetty11() {
            super("jetty-11", "/*");
        }
    }

    @Nested
    class Jetty12 extends ServerContract {
        Jetty12() {
            super("jetty-12", "/*");
        }
    }

    @Nested
    class Handlers extends ServerContract {
        Handlers() {
            super("jetty-handlers", "/{name}", Feature.WEBSOCKET);
        }
    }

    @Nested
    class Jersey2 extends ServerContract {
        Jersey2() {
            super("jersey-2", "/{name}", Feature.WEBSOCKET);
        }
    }

    @Nested
    class Jersey3 extends ServerContract {
        Jersey3() {
            super("jersey", "/{name}");
        }
    }

    @Nested
    class SpringMvc6 extends ServerContract {
        SpringMvc6() {
            super("spring-mvc-6", "/{name}");
        }
    }

    @Nested
    class Dropwizard extends ServerContract {
        Dropwizard() {
            super("dropwizard", "/{name}", Feature.WEBSOCKET, Feature.HTTP2);
        }
    }

    @Nested
    class Javalin extends ServerContract {
        Javalin() {
            super("javalin", "/{name}");
        }
    }
}
