package dev.systally.tests.servers;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What a framework on Netty must pass besides: there, one thread takes turns at many requests and at none. */
abstract class EventLoopContract extends ServerContract {
    private final String template;

    EventLoopContract(String stack, String template) {
        super(stack, template);
        this.template = template;
    }

    /** {@code GET /jobs/{name}} starts a periodic job that runs {@code Work.chat}, and answers after its third run. */
    @Test
    void aPeriodicJobNeverWorksForTheRequestThatStartedIt() throws IOException {
        try (Client client = server().connect()) {
            assertThat(client.get("/jobs/tea").status()).isEqualTo(200);
        }
        traffic().sent("/jobs" + template, 1).check(gained -> {
            traffic().assertFileWrites(gained, "(background)", "chat", 3 * 7);
            assertThat(gained.syscalls("route", "/jobs" + template, "kind", "file", "syscall", "write"))
                    .isZero();
        });
    }

    @Test
    void http2StreamsOfEveryKindShareOneConnection() throws Exception {
        HttpClient client =
                HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY).build();
        assertThat(client.send(to("/orders/tea").build(), BodyHandlers.discarding())
                        .version())
                .isEqualTo(HttpClient.Version.HTTP_2);
        List<CompletableFuture<HttpResponse<Void>>> replies = Stream.of(
                        to("/uploads/tea").POST(BodyPublishers.ofByteArray(new byte[200_000])),
                        to("/later/tea"),
                        to("/later/milk"),
                        to("/streams/tea"),
                        to("/failures/tea"),
                        to("/nowhere"))
                .map(request -> client.sendAsync(request.build(), BodyHandlers.discarding()))
                .toList();
        assertThat(replies.stream().map(reply -> reply.join().statusCode()))
                .containsExactly(200, 200, 200, 200, 500, 404);

        List<String> once = List.of("orders", "uploads", "streams", "failures");
        once.forEach(name -> traffic().sent("/" + name + template, 1));
        traffic().sent("/later" + template, 2).sent("(unmatched)", 1).check(gained -> {
            once.forEach(name -> traffic().assertFileWrites(gained, "/" + name + template, name, 7));
            traffic().assertFileWrites(gained, "/later" + template, "later", 2 * 7);
        });
    }

    private HttpRequest.Builder to(String path) {
        return HttpRequest.newBuilder(server().url(path));
    }
}
