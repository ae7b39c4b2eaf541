package dev.systally.tests.servers;

import io.micronaut.core.annotation.Nullable;
import io.micronaut.http.MediaType;
import io.micronaut.http.annotation.Body;
import io.micronaut.http.annotation.Controller;
import io.micronaut.http.annotation.Get;
import io.micronaut.http.annotation.Post;
import io.micronaut.http.annotation.Produces;
import io.micronaut.http.server.netty.NettyEmbeddedServer;
import io.micronaut.http.server.netty.configuration.NettyHttpServerConfiguration;
import io.micronaut.runtime.Micronaut;
import io.micronaut.scheduling.TaskExecutors;
import io.micronaut.scheduling.annotation.ExecuteOn;
import io.micronaut.websocket.WebSocketSession;
import io.micronaut.websocket.annotation.OnMessage;
import io.micronaut.websocket.annotation.ServerWebSocket;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.reactivestreams.Publisher;
import reactor.core.publisher.Flux;

/** Micronaut: routes on the event loop and on its blocking pool. */
@Controller
@Produces(MediaType.TEXT_PLAIN)
public class MicronautRoutes {
    public static void main(String[] args) {
        String listener = "micronaut.server.netty.listeners.";
        Map<String, Object> settings = Map.ofEntries(
                Map.entry("micronaut.server.http-version", "2.0"),
                Map.entry("micronaut.server.date-header", false),
                Map.entry(listener + "plain.host", Work.HOST),
                Map.entry(listener + "plain.port", 0),
                Map.entry(listener + "tls.host", Work.HOST),
                Map.entry(listener + "tls.port", 0),
                Map.entry(listener + "tls.ssl", true),
                Map.entry("micronaut.server.ssl.enabled", true),
                Map.entry("micronaut.server.ssl.key-store.path", "file:" + Work.keyStore()),
                Map.entry("micronaut.server.ssl.key-store.type", "PKCS12"),
                Map.entry("micronaut.server.ssl.key-store.password", Work.PASSWORD));
        NettyEmbeddedServer server = Micronaut.build(args)
                .deduceEnvironment(false)
                .banner(false)
                .properties(settings)
                .start()
                .getBean(NettyEmbeddedServer.class);
        List<Integer> ports = List.copyOf(server.getBoundPorts());
        // They come in the order of the listeners, which varies.
        var listeners = server.getApplicationContext()
                .getBean(NettyHttpServerConfiguration.class)
                .getListeners();
        int tls = listeners.get(0).isSsl() ? 0 : 1;
        Work.ready(ports.get(1 - tls), ports.get(tls));
    }

    @Get("/orders/{name}{?page}")
    @ExecuteOn(TaskExecutors.BLOCKING)
    String order(String name, @Nullable Integer page) {
        return Work.order(name);
    }

    @Get("/notes/{name}")
    String note(String name) {
        return Work.note(name);
    }

    @Post(uri = "/uploads/{name}", consumes = MediaType.ALL)
    String upload(String name, @Body byte[] body) {
        return Work.upload(body);
    }

    @Get("/streams/{name}")
    Publisher<byte[]> stream(String name) {
        return Flux.just(Work.parts()).map(part -> part.getBytes(StandardCharsets.US_ASCII));
    }

    @Get("/downloads/{name}")
    byte[] download(String name) {
        return Work.download();
    }

    @Get("/failures/{name}")
    String fail(String name) {
        return Work.fail();
    }

    @Get("/later/{name}")
    CompletableFuture<String> later(String name) {
        return Work.later(name);
    }

    @ServerWebSocket("/chat")
    public static class Chat {
        @OnMessage
        public void hear(String message, WebSocketSession session) {
            session.sendAsync(Work.chat(message));
        }
    }
}
