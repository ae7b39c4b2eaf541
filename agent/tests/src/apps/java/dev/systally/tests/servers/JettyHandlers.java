package dev.systally.tests.servers;

import java.io.OutputStream;
import java.nio.ByteBuffer;
import org.eclipse.jetty.http.pathmap.UriTemplatePathSpec;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.handler.PathMappingsHandler;
import org.eclipse.jetty.util.Callback;

/** Jetty 12 without servlets. */
public final class JettyHandlers {
    private final PathMappingsHandler routes = new PathMappingsHandler();

    private JettyHandlers() {
        add("/orders/{name}", (request, response, done) -> send(response, Work.order(name(request)), done));
        add("/notes/{name}", (request, response, done) -> send(response, Work.note(name(request)), done));
        add("/uploads/{name}", (request, response, done) -> {
            send(response, Work.upload(Request.asInputStream(request).readAllBytes()), done);
        });
        add("/streams/{name}", (request, response, done) -> {
            try (OutputStream out = Content.Sink.asOutputStream(response)) {
                Work.stream(out);
            }
            done.succeeded();
        });
        add("/downloads/{name}", (request, response, done) -> {
            response.write(true, ByteBuffer.wrap(Work.download()), done);
        });
        add("/failures/{name}", (request, response, done) -> Work.fail());
        add("/later/{name}", (request, response, done) -> {
            String name = name(request);
            if (name.length() % 2 == 0) {
                request.getComponents().getExecutor().execute(() -> send(response, Work.now(name), done));
            } else {
                Work.later(name).thenAccept(text -> send(response, text, done));
            }
        });
    }

    public static void main(String[] args) throws Exception {
        JettyConnectors.serve(new JettyHandlers().routes);
    }

    private static String name(Request request) {
        String path = request.getHttpURI().getPath();
        return path.substring(path.lastIndexOf('/') + 1);
    }

    private static void send(Response response, String text, Callback done) {
        Content.Sink.write(response, true, text, done);
    }

    private void add(String template, Route route) {
        routes.addMapping(new UriTemplatePathSpec(template), new Handler.Abstract() {
            @Override
            public boolean handle(Request request, Response response, Callback done) throws Exception {
                route.handle(request, response, done);
                return true;
            }
        });
    }

    private interface Route {
        void handle(Request request, Response response, Callback done) throws Exception;
    }
}
