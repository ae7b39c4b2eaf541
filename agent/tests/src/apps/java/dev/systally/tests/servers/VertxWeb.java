package dev.systally.tests.servers;

import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.core.net.PfxOptions;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import io.vertx.ext.web.handler.BodyHandler;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.logging.Level;
import java.util.logging.Logger;

/** Vert.x Web: routes on the event loop and on workers, ordered and not, behind a filter and in a sub-router. */
public final class VertxWeb {
    private VertxWeb() {}

    public static void main(String[] args) throws Exception {
        Logger.getLogger("").setLevel(Level.OFF);
        System.setProperty("vertx.disableFileCPResolving", "true");
        Vertx vertx = Vertx.vertx();
        Router notes = Router.router(vertx);
        notes.get("/:name").blockingHandler(context -> context.end(Work.note(name(context))));

        Router router = Router.router(vertx);
        router.route().handler(RoutingContext::next);
        router.route("/orders/*").handler(RoutingContext::next);
        router.get("/orders/:name").blockingHandler(context -> context.end(Work.order(name(context))));
        router.route("/notes/*").subRouter(notes);
        router.route("/shelves/:shelf/*").subRouter(notes);
        router.post("/uploads/:name")
                .handler(BodyHandler.create(false))
                .handler(context ->
                        context.end(Work.upload(context.body().buffer().getBytes())));
        router.get("/streams/:name")
                .handler(context -> stream(context.response().setChunked(true), Work.parts(), 0));
        router.get("/downloads/:name").handler(context -> context.end(Buffer.buffer(Work.download())));
        router.get("/failures/:name").handler(context -> Work.fail());
        router.get("/later/:name")
                .handler(context -> later(vertx, name(context)).onSuccess(context::end));
        router.get("/jobs/:name").handler(VertxWeb::job);
        router.get("/chat").handler(VertxWeb::chat);
        router.getWithRegex("/tickets/[0-9]+").handler(context -> context.end(Work.note("ticket")));
        router.get("/static/*").handler(context -> context.end(Work.note("file")));

        PfxOptions keys = new PfxOptions().setPath(Work.keyStore().toString()).setPassword(Work.PASSWORD);
        Work.ready(
                listen(vertx, router, new HttpServerOptions()),
                listen(vertx, router, new HttpServerOptions().setSsl(true).setKeyCertOptions(keys)));
    }

    private static int listen(Vertx vertx, Router router, HttpServerOptions options) throws Exception {
        return vertx.createHttpServer(options)
                .requestHandler(router)
                .listen(0, Work.HOST)
                .toCompletionStage()
                .toCompletableFuture()
                .get()
                .actualPort();
    }

    private static void stream(HttpServerResponse response, String[] parts, int next) {
        if (next == parts.length) {
            response.end();
        } else {
            response.write(parts[next]).onSuccess(done -> stream(response, parts, next + 1));
        }
    }

    private static Future<String> later(Vertx vertx, String name) {
        return name.length() % 2 == 0
                ? vertx.timer(1).compose(done -> vertx.executeBlocking(() -> Work.now(name), false))
                : Future.fromCompletionStage(Work.later(name), vertx.getOrCreateContext());
    }

    private static void job(RoutingContext context) {
        AtomicInteger runs = new AtomicInteger();
        context.vertx().setPeriodic(1, timer -> {
            String text = Work.chat(name(context));
            if (runs.incrementAndGet() == 3) {
                context.vertx().cancelTimer(timer);
                context.end(text);
            }
        });
    }

    private static void chat(RoutingContext context) {
        context.request()
                .toWebSocket()
                .onSuccess(socket -> socket.textMessageHandler(text -> socket.writeTextMessage(Work.chat(text))));
    }

    private static String name(RoutingContext context) {
        return context.pathParam("name");
    }
}
