package dev.systally.tests.servers;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

/** Vert.x Web, whose templates keep their own notation. */
class VertxIT {
    abstract static class On extends EventLoopContract {
        On(String stack) {
            super(stack, "/:name");
        }

        @Test
        void subRoutersWildcardsAndExpressionsAreNamedAsWritten() throws IOException {
            try (Client client = server().connect()) {
                for (String path : List.of("/shelves/top/tea", "/shelves/low/jam", "/tickets/12", "/static/a/b.css")) {
                    assertThat(client.get(path).status()).isEqualTo(200);
                }
            }
            traffic()
                    .sent("/shelves/:shelf/:name", 2)
                    .sent("/tickets/[0-9]+", 1)
                    .sent("/static/*", 1)
                    .check(gained -> {});
        }
    }

    @Nested
    class Vertx4 extends On {
        Vertx4() {
            super("vertx-4");
        }
    }

    @Nested
    class Vertx5 extends On {
        Vertx5() {
            super("vertx-5");
        }
    }
}
