package dev.systally.tests.servers;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;

/** Ktor on Netty, and the coroutines of its handlers. */
class KtorIT extends ServerContract {
    KtorIT() {
        super("ktor", "/{name}", Feature.HTTP2);
    }

    @Test
    void aCoroutineNeverWorksForTheRequestThatWakesIt() throws IOException {
        try (Client client = server().connect()) {
            for (int i = 0; i < 3; i++) {
                assertThat(client.get("/chores/tea").body()).isEqualTo("note tea");
            }
        }
        traffic().sent("/chores/{name}", 3).check(gained -> {
            traffic().assertFileWrites(gained, "/chores/{name}", "notes", 3 * 3);
            traffic().assertFileWrites(gained, "(background)", "chat", 3 * 7);
        });
    }
}
