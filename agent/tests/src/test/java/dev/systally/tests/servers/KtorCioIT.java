package dev.systally.tests.servers;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Ktor's own engine, where a request has its handler's calls and not its connection's. */
class KtorCioIT {
    @Test
    void handlersKeepTheirWritesAcrossDispatchers() throws IOException {
        try (Server server = Server.start(
                        Stack.named("ktor").command().property("engine", "cio").agent());
                Client client = server.connect()) {
            Traffic traffic = new Traffic(server, false);
            for (String path : List.of("/orders/tea", "/orders/jam", "/later/tea", "/later/milk", "/nowhere")) {
                assertThat(client.get(path).status()).isEqualTo(path.equals("/nowhere") ? 404 : 200);
            }
            traffic.sent("/orders/{name}", 2)
                    .sent("/later/{name}", 2)
                    .sent("(unmatched)", 1)
                    .check(gained -> {
                        traffic.assertFileWrites(gained, "/orders/{name}", "orders", 2 * 7);
                        traffic.assertFileWrites(gained, "/later/{name}", "later", 2 * 7);
                    });
        }
    }
}
