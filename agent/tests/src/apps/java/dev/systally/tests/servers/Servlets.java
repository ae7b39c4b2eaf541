package dev.systally.tests.servers;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.servlet.AsyncContext;
import jakarta.servlet.ServletContainerInitializer;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletOutputStream;
import jakarta.servlet.ServletRegistration;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.WriteListener;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Set;

/** Plain servlets, with each of the servlet API's ways to answer asynchronously. */
public final class Servlets implements ServletContainerInitializer {
    @Override
    public void onStartup(Set<Class<?>> classes, ServletContext context) {
        add(context, "/orders/*", (request, response) -> send(response, Work.order(name(request))));
        add(context, "/notes/*", (request, response) -> send(response, Work.note(name(request))));
        add(
                context,
                "/uploads/*",
                (request, response) ->
                        send(response, Work.upload(request.getInputStream().readAllBytes())));
        add(context, "/streams/*", (request, response) -> Work.stream(response.getOutputStream()));
        add(context, "/downloads/*", (request, response) -> download(request.startAsync(), response));
        add(context, "/failures/*", (request, response) -> Work.fail());
        add(context, "/later/*", (request, response) -> later(name(request), request.startAsync()));
        add(context, "/", (request, response) -> response.sendError(404));
    }

    private static void later(String name, AsyncContext async) {
        if (name.length() % 2 == 0) {
            async.start(() -> complete(async, Work.now(name)));
        } else {
            Work.later(name).thenAccept(text -> complete(async, text));
        }
    }

    private static void download(AsyncContext async, HttpServletResponse response) throws IOException {
        byte[] body = Work.download();
        response.setContentLength(body.length);
        ServletOutputStream out = response.getOutputStream();
        out.setWriteListener(new WriteListener() {
            private int sent;

            @Override
            public void onWritePossible() throws IOException {
                while (out.isReady()) {
                    if (sent == body.length) {
                        async.complete();
                        return;
                    }
                    int length = Math.min(body.length - sent, 256 * 1024);
                    sent += length;
                    out.write(body, sent - length, length);
                }
            }

            @Override
            public void onError(Throwable failure) {
                async.complete();
            }
        });
    }

    private static void complete(AsyncContext async, String text) {
        try {
            send(async.getResponse(), text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            async.complete();
        }
    }

    private static String name(HttpServletRequest request) {
        return request.getPathInfo().substring(1);
    }

    private static void send(ServletResponse response, String text) throws IOException {
        response.getOutputStream().write(text.getBytes(UTF_8));
    }

    private static void add(ServletContext context, String mapping, Handler handler) {
        ServletRegistration.Dynamic servlet = context.addServlet(mapping, new HttpServlet() {
            @Override
            protected void service(HttpServletRequest request, HttpServletResponse response) throws IOException {
                handler.handle(request, response);
            }
        });
        servlet.setAsyncSupported(true);
        servlet.addMapping(mapping);
    }

    private interface Handler {
        void handle(HttpServletRequest request, HttpServletResponse response) throws IOException;
    }
}
