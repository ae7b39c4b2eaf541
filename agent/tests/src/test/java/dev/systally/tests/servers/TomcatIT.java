package dev.systally.tests.servers;

import org.junit.jupiter.api.Nested;

/** Tomcat, with plain servlets and under frameworks. */
class TomcatIT {
    @Nested
    class Tomcat9 extends ServerContract {
        Tomcat9() {
            super("tomcat-9", "/*");
        }
    }

    @Nested
    class Tomcat10 extends ServerContract {
        Tomcat10() {
            super("tomcat-10", "/*");
        }
    }

    @Nested
    class Tomcat11 extends ServerContract {
        Tomcat11() {
            super("tomcat-11", "/*");
        }
    }

    @Nested
    class Nio2 extends ServerContract {
        Nio2() {
            super("tomcat-nio2", "/*");
        }
    }

    @Nested
    class SpringMvc5 extends ServerContract {
        SpringMvc5() {
            super("spring-mvc-5", "/{name}");
        }
    }

    @Nested
    class SpringMvc7 extends ServerContract {
        SpringMvc7() {
            super("spring-mvc", "/{name}");
        }
    }

    @Nested
    class Jersey4 extends ServerContract {
        Jersey4() {
            super("jersey-4", "/{name}");
        }
    }

    @Nested
    class Resteasy7 extends ServerContract {
        Resteasy7() {
            super("resteasy-7", "/{name}");
        }
    }
}
