package dev.systally.tests.servers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.systally.tests.fixture.Jvm;
import dev.systally.tests.fixture.LongForm;
import dev.systally.tests.fixture.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** How requests get their names. */
@LongForm
class RoutesIT {
    @Test
    void theOptionsNameFoldAndCapRoutes() throws IOException {
        String options = "routes=/orders/by/{name}+/orders/files/**,routes.exclude=/notes/health,routes.max=5";
        try (Server server = Server.start(Stack.named("jdk").command().agent(options));
                Client client = server.connect()) {
            Traffic traffic = new Traffic(server, false);
            client.get("/orders/by/ann?token=secret");
            client.get("/orders/by/bob;jsessionid=secret");
            client.get("/orders/files/a/b.txt");
            client.get("/orders/42/uploads/123e4567-e89b-12d3-a456-426614174000");
            client.get("http://127.0.0.1/orders/7/uploads/1");
            client.get("/notes/health");
            client.send(Client.head("BREW", "/orders/by/ann")).reply();
            for (char letter = 'a'; letter <= 'z'; letter++) {
                client.get("/orders/" + letter);
                client.get("/orders/" + letter + "/notes");
            }
            client.get("/orders/by/ann");
            client.get("/nowhere");

            traffic.sent("/orders/by/{name}", 4)
                    .sent("/orders/files/**", 1)
                    .sent("/orders/{id}/uploads/{id}", 2)
                    .sent("/orders/{id}", 26)
                    .sent("(other)", 26)
                    .sent("(unmatched)", 1)
                    .check(gained -> {
                        assertThat(gained.requests("method", "_OTHER")).isEqualTo(1);
                        assertThat(gained.syscalls("route", "(other)", "kind", "file", "syscall", "write"))
                                .isEqualTo(26 * 7);
                        traffic.assertFileWrites(gained, "(background)", "notes", 3);
                        assertThat(gained.text()).doesNotContain("secret");
                    });
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"flag", "attach"})
    void nettysRoutesAreGuessedFromTheHandlersOwnWords(String start) throws Exception {
        Jvm command = Stack.named("netty-4.1").command();
        try (Server server = Server.start(start.equals("flag") ? command.agent() : command)) {
            if (start.equals("attach")) {
                try (Client early = server.connect()) {
                    early.get("/orders/first");
                }
                server.attach("port=0");
            }
            Traffic traffic = new Traffic(server, false);
            int each = Project.longForm() ? 10_000 : 200;
            Random random = new Random(1);
            try (Client client = server.connect()) {
                for (int i = 0; i < each; i++) {
                    String token = Long.toString(random.nextLong() >>> 1, 36);
                    client.get("/" + token);
                    client.get("/orders/" + token);
                    client.get("/notes/" + List.of("alice", "max", "root").get(i % 3));
                }
                assertThat(client.send("nonsense\r\n\r\n").reply().status()).isEqualTo(404);
            }
            traffic.sent("(unmatched)", each + 1)
                    .sent("/orders/{id}", each)
                    .sent("/notes/{id}", each)
                    .check(gained -> assertThat(gained.text()).contains("/orders.txt"));
        }
    }

    static Stream<String> frameworks() {
        return Project.longForm() ? Stream.of("spring-mvc", "jersey", "resteasy") : Stream.of("spring-mvc");
    }

    @ParameterizedTest
    @MethodSource("frameworks")
    void aTemplateFollowsItsContextAndServletPaths(String stack) throws IOException {
        try (Server server = Server.start(Stack.named(stack)
                        .command()
                        .property("work.context", "/shop")
                        .property("work.mapping", "/api/*")
                        .agent("routes.exclude=/shop/api/notes/*"));
                Client client = server.connect()) {
            Traffic traffic = new Traffic(server, false);
            assertThat(client.get("/shop/api/orders/tea").body()).isEqualTo("order tea");
            assertThat(client.get("/shop/api/notes/tea").body()).isEqualTo("note tea");
            assertThat(client.get("/shop/api/nowhere").status()).isEqualTo(404);
            client.get("/shop/api/pages/alice");

            traffic.sent("/shop/api/orders/{name}", 1).sent("/shop/api/*", 2).check(gained -> {
                traffic.assertFileWrites(gained, "/shop/api/orders/{name}", "orders", 7);
                traffic.assertFileWrites(gained, "(background)", "notes", 3);
            });
        }
    }

    @Test
    void tomcatKeepsItsOwnWaysWithOddPathsAndLargeFiles() throws IOException {
        try (Server server = Server.start(Stack.named("tomcat-9").command().agent())) {
            Files.write(server.folder().resolve("large.bin"), new byte[16 << 20]);
            Traffic traffic = new Traffic(server, false);
            try (Client client = server.connect()) {
                assertThat(client.get("/static/large.bin").body()).hasSize(16 << 20);
                traffic.sent("/static/{id}", 1).check(gained -> {
                    assertThat(gained.syscalls("route", "/static/{id}", "syscall", "sendfile"))
                            .isPositive();
                    traffic.assertSocketBytes(gained, "/static/{id}", client);
                });

                // Tomcat still decodes and normalises a path that the probe has read.
                assertThat(client.get("/notes/../%6Frders/tea").body()).isEqualTo("order tea");
                assertThat(client.send("\u0001 nonsense\r\n\r\n").reply().status())
                        .isEqualTo(400);
            }
            traffic.sent("/orders/*", 1).sent("(unmatched)", 1).check(gained -> {});
        }
    }
}
