package dev.systally.probe.testing;

import dev.systally.config.Options;
import dev.systally.probe.Members;
import dev.systally.probe.Members.MethodCaller;
import dev.systally.probe.Probe;
import dev.systally.probe.async.SwitchingAdvice;
import dev.systally.probe.async.TaskMap;
import dev.systally.probe.http.ServedRequest;
import dev.systally.runtime.hook.Advice;
import dev.systally.weave.Point;
import java.net.URI;
import org.jspecify.annotations.Nullable;

/** Spring's WebTestClient, where it calls WebFlux with no server. A request ends as its response goes to the client. */
public final class WebTestClientProbe extends Probe {
    private static final String CONNECTOR = "org/springframework/test/web/reactive/server/HttpHandlerConnector";

    private static final MethodCaller STATUS = Members.method("getStatusCode");
    private static final MethodCaller CODE = Members.method("value");

    /** By the mock response, which may be written on any thread. */
    private final TaskMap<ServedRequest> open = new TaskMap<>();

    @Override
    protected void setUp(Options options) {
        tap(new Begin(), Point.method(CONNECTOR, "doConnect", 0, 1));
        tap(new Handle(), Point.method(CONNECTOR, "prepareResponse", 0));
        tap(new End(), Point.method(CONNECTOR, "adaptResponse", 0));
    }

    private static final class Begin extends SwitchingAdvice {
        @Override
        public @Nullable Object enter(
                @Nullable Object connector, @Nullable Object method, @Nullable Object uri, @Nullable Object c) {
            String path = uri == null ? null : ((URI) uri).getRawPath();
            ServedRequest request =
                    new ServedRequest(String.valueOf(method), path == null || path.isEmpty() ? "/" : path);
            request.mocked = true;
            return switchTo(request);
        }
    }

    private final class Handle extends Advice {
        @Override
        public @Nullable Object enter(
                @Nullable Object connector, @Nullable Object response, @Nullable Object b, @Nullable Object c) {
            ServedRequest request = ServedRequest.current();
            if (request != null && request.mocked && response != null) {
                open.put(response, request);
            }
            return null;
        }
    }

    private final class End extends Advice {
        @Override
        public @Nullable Object enter(
                @Nullable Object connector, @Nullable Object response, @Nullable Object b, @Nullable Object c)
                throws ReflectiveOperationException {
            ServedRequest request = response == null ? null : open.take(response);
            if (request != null) {
                Object code = CODE.of(STATUS.of(response));
                request.end(code == null ? 0 : (int) (Integer) code);
            }
            return null;
        }
    }
}
