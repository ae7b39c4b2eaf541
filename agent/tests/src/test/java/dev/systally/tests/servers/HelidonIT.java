package dev.systally.tests.servers;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Helidon SE, on virtual threads. */
class HelidonIT extends ServerContract {
    HelidonIT() {
        super("helidon", "/{name}");
    }

    @Test
    void aVariableInAServicesPathNeverShowsItsValue() throws IOException {
        try (Client client = server().connect()) {
            for (String path : List.of("/shelves/ann/tea", "/shelves/bob/jam", "/notes")) {
                assertThat(client.get(path).status()).isEqualTo(200);
            }
        }
        traffic().sent("/shelves/{id}/{name}", 2).sent("/notes", 1).check(gained -> {});
    }
}
