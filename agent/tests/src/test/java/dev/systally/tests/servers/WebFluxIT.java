package dev.systally.tests.servers;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

/** Spring WebFlux on Reactor Netty, with work on Reactor's schedulers. */
class WebFluxIT {
    abstract static class On extends EventLoopContract {
        On(String stack) {
            super(stack, "/{name}");
        }

        /** A quote asks the backend once and a review twice, all through one pooled connection. */
        @Test
        void webClientsCallsAndWhatFollowsThemAreOnTheRouteThatAsked() throws IOException {
            int each = 20;
            try (Client quotes = server().connect();
                    Client reviews = server().connect()) {
                quotes.send(Client.head("GET", "/quotes/tea").repeat(each));
                reviews.send(Client.head("GET", "/reviews/tea").repeat(each));
                for (int i = 0; i < each; i++) {
                    assertThat(quotes.reply().body()).isEqualTo("order tea");
                    assertThat(reviews.reply().body()).isEqualTo("note tea");
                }
                traffic().sent("/quotes/{name}", each).sent("/reviews/{name}", each);
                traffic().sent("/backend", 3 * each).check(gained -> {
                    traffic().assertFileWrites(gained, "/quotes/{name}", "orders", each * 7);
                    traffic().assertFileWrites(gained, "/reviews/{name}", "notes", each * 3);
                    long third = Traffic.bytesWritten(gained, "/backend") / 3;
                    assertThat(Traffic.bytesRead(gained, "/quotes/{name}")).isEqualTo(quotes.sent() + third);
                    assertThat(Traffic.bytesRead(gained, "/reviews/{name}")).isEqualTo(reviews.sent() + 2 * third);
                });
            }
        }

        @Test
        void aBasePathStaysAndAPrefixFromAHeaderIsFolded() throws IOException {
            try (Client client = server().connect()) {
                assertThat(client.get("/release-2026/notes/tea").body()).isEqualTo("note tea");
                client.send(Client.head("GET", "/notes/tea", "X-Forwarded-Prefix: /alice"));
                assertThat(client.reply().body()).isEqualTo("note tea");
                traffic()
                        .sent("/release-2026/notes/{name}", 1)
                        .sent("/{id}/notes/{name}", 1)
                        .check(gained -> {});
            }
        }

        @Test
        void aFilterThatResumesOnAStrangeThreadKeepsTheTemplateAndItsContextPath() throws IOException {
            try (Client client = server().connect()) {
                assertThat(client.get("/shop/notes/tea").body()).isEqualTo("note tea");
                traffic().sent("/shop/notes/{name}", 1).check(gained -> {
                    traffic().assertSocketBytes(gained, "/shop/notes/{name}", client);
                    traffic().assertFileWrites(gained, "(background)", "notes", 3);
                });
            }
        }
    }

    @Nested
    class Spring7 extends On {
        Spring7() {
            super("webflux");
        }
    }

    @Nested
    class Spring6 extends On {
        Spring6() {
            super("webflux-6");
        }
    }

    @Nested
    class Spring5 extends On {
        Spring5() {
            super("webflux-5");
        }
    }
}
