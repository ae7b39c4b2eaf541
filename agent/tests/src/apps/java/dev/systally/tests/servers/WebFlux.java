package dev.systally.tests.servers;

import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import java.time.Duration;
import java.util.Map;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.http.client.reactive.ReactorClientHttpConnector;
import org.springframework.http.codec.ServerCodecConfigurer;
import org.springframework.http.server.reactive.ContextPathCompositeHandler;
import org.springframework.http.server.reactive.HttpHandler;
import org.springframework.http.server.reactive.ReactorHttpHandlerAdapter;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.reactive.HandlerMapping;
import org.springframework.web.reactive.config.EnableWebFlux;
import org.springframework.web.reactive.config.WebFluxConfigurer;
import org.springframework.web.reactive.function.client.WebClient;
import org.springframework.web.reactive.function.server.RouterFunction;
import org.springframework.web.reactive.function.server.RouterFunctions;
import org.springframework.web.reactive.function.server.ServerResponse;
import org.springframework.web.reactive.handler.SimpleUrlHandlerMapping;
import org.springframework.web.reactive.socket.WebSocketHandler;
import org.springframework.web.server.WebFilter;
import org.springframework.web.server.adapter.ForwardedHeaderTransformer;
import org.springframework.web.server.adapter.WebHttpHandlerBuilder;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;
import reactor.netty.http.HttpProtocol;
import reactor.netty.http.client.HttpClient;
import reactor.netty.http.server.HttpServer;
import reactor.netty.resources.ConnectionProvider;

/** Spring WebFlux on Reactor Netty: annotated routes and a functional one, on the event loop and on schedulers. */
public final class WebFlux {
    private WebFlux() {}

    public static void main(String[] args) throws Exception {
        Logger.getLogger("").setLevel(Level.OFF);
        System.setProperty("reactor.logging.fallback", "JDK");
        var spring = new AnnotationConfigApplicationContext(Routes.class);
        HttpHandler routes = WebHttpHandlerBuilder.applicationContext(spring)
                .forwardedHeaderTransformer(new ForwardedHeaderTransformer())
                .build();
        HttpHandler mounted = new ContextPathCompositeHandler(Map.of("/release-2026", routes));
        HttpServer server = HttpServer.create()
                .host(Work.HOST)
                .handle(new ReactorHttpHandlerAdapter(
                        (request, response) -> (request.getPath().value().startsWith("/release") ? mounted : routes)
                                .handle(request, response)));
        SslContext tls = SslContextBuilder.forServer(Work.keys()).build();
        Work.ready(
                server.protocol(HttpProtocol.HTTP11, HttpProtocol.H2C).bindNow().port(),
                server.secure(spec -> spec.sslContext(tls)).bindNow().port());
        Thread.currentThread().join();
    }

    @EnableWebFlux
    @RestController
    public static class Routes implements WebFluxConfigurer {
        /** With one connection, so that requests wait for each other's release of it. */
        private final WebClient backend = WebClient.builder()
                .clientConnector(new ReactorClientHttpConnector(HttpClient.create(ConnectionProvider.builder("backend")
                        .maxConnections(1)
                        .pendingAcquireMaxCount(100)
                        .build())))
                .build();

        @Override
        public void configureHttpMessageCodecs(ServerCodecConfigurer codecs) {
            codecs.defaultCodecs().maxInMemorySize(16 << 20);
        }

        @GetMapping("/orders/{name}")
        public Mono<String> order(@PathVariable String name) {
            return Mono.fromCallable(() -> Work.order(name)).subscribeOn(Schedulers.boundedElastic());
        }

        @Bean
        public RouterFunction<ServerResponse> notes() {
            return RouterFunctions.route()
                    .GET(
                            "/notes/{name}",
                            request -> ServerResponse.ok().bodyValue(Work.note(request.pathVariable("name"))))
                    .build();
        }

        @PostMapping("/uploads/{name}")
        public String upload(@RequestBody byte[] body) {
            return Work.upload(body);
        }

        @GetMapping("/streams/{name}")
        public Flux<String> stream() {
            return Flux.just(Work.parts()).publishOn(Schedulers.parallel());
        }

        @GetMapping("/downloads/{name}")
        public byte[] download() {
            return Work.download();
        }

        @GetMapping("/failures/{name}")
        public String fail() {
            return Work.fail();
        }

        @GetMapping("/later/{name}")
        public Mono<String> later(@PathVariable String name) {
            return name.length() % 2 == 0
                    ? Mono.delay(Duration.ofMillis(1))
                            .publishOn(Schedulers.single())
                            .map(tick -> Work.now(name))
                    : Mono.fromFuture(Work.later(name));
        }

        @GetMapping("/jobs/{name}")
        public Mono<String> job(@PathVariable String name) {
            return Flux.interval(Duration.ZERO, Duration.ofMillis(1))
                    .onBackpressureDrop()
                    .take(3)
                    .map(tick -> Work.chat(name))
                    .last();
        }

        @GetMapping("/quotes/{name}")
        public Mono<String> quote(ServerHttpRequest request) {
            return askBackend(request).map(Work::order);
        }

        @GetMapping("/reviews/{name}")
        public Mono<String> review(ServerHttpRequest request) {
            return askBackend(request).then(askBackend(request)).map(Work::note);
        }

        @GetMapping("/backend")
        public String backend() {
            return "tea";
        }

        private Mono<String> askBackend(ServerHttpRequest request) {
            String url = "http://" + Work.HOST + ":" + request.getLocalAddress().getPort() + "/backend";
            return backend.get().uri(url).retrieve().bodyToMono(String.class);
        }

        /** As a filter does that asks a database whose driver has threads of its own. */
        @Bean
        public WebFilter shop() {
            return (exchange, chain) -> exchange.getRequest().getPath().value().startsWith("/shop/")
                    ? Mono.<Void>create(sink -> new Thread(sink::success).start())
                            .then(Mono.defer(() -> chain.filter(exchange.mutate()
                                    .request(request -> request.contextPath("/shop"))
                                    .build())))
                    : chain.filter(exchange);
        }

        @Bean
        public HandlerMapping chat() {
            WebSocketHandler chat = session -> session.send(
                    session.receive().map(message -> session.textMessage(Work.chat(message.getPayloadAsText()))));
            return new SimpleUrlHandlerMapping(Map.of("/chat", chat), -1);
        }
    }
}
