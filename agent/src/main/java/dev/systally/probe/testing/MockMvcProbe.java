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
import org.jspecify.annotations.Nullable;

/** Spring's MockMvc 5 to 7, and the test clients that are built on it. A request is one pass through the filters. */
public final class MockMvcProbe extends Probe {
    private static final MethodCaller METHOD = Members.method("getMethod");
    private static final MethodCaller URI = Members.method("getRequestURI");
    private static final MethodCaller CONTEXT_PATH = Members.method("getContextPath");
    private static final MethodCaller SERVLET_PATH = Members.method("getServletPath");
    private static final MethodCaller IS_ASYNC = Members.method("isAsyncStarted");
    private static final MethodCaller STATUS = Members.method("getStatus");

    /** Requests that went asynchronous. A test need not dispatch one, so it has ended, and a dispatch is its afterlife. */
    private final TaskMap<ServedRequest> resumable = new TaskMap<>();

    @Override
    protected void setUp(Options options) {
        tap(new Perform(), Point.call("org/springframework/test/web/servlet/MockMvc", "perform", "doFilter", 0, 1));
    }

    private static ServedRequest begin(Object mock) throws ReflectiveOperationException {
        ServedRequest request = new ServedRequest(String.valueOf(METHOD.of(mock)), String.valueOf(URI.of(mock)));
        request.mocked = true;
        // A test may put the whole path into the servlet's, for a filter that matches on that.
        String context = String.valueOf(CONTEXT_PATH.of(mock));
        String withServlet = context.concat(String.valueOf(SERVLET_PATH.of(mock)));
        request.mount(withServlet.equals(URI.of(mock)) ? context : withServlet, null);
        return request;
    }

    private final class Perform extends Advice {
        @Override
        public @Nullable Object enter(
                @Nullable Object chain, @Nullable Object mock, @Nullable Object response, @Nullable Object c)
                throws ReflectiveOperationException {
            if (mock == null || response == null) {
                return null;
            }
            ServedRequest resumed = resumable.take(mock);
            return new Pass(resumed == null ? begin(mock) : resumed, mock, response);
        }

        @Override
        public void exit(Object token, @Nullable Object chain, @Nullable Object result, @Nullable Throwable thrown)
                throws ReflectiveOperationException {
            Pass pass = (Pass) token;
            try {
                if (Boolean.TRUE.equals(IS_ASYNC.of(pass.mock))) {
                    resumable.put(pass.mock, pass.request);
                }
                Object status = STATUS.of(pass.response);
                pass.request.end(status == null ? 0 : (int) (Integer) status);
            } finally {
                SwitchingAdvice.restore(pass.outer);
            }
        }
    }

    private static final class Pass {
        final ServedRequest request;
        final Object mock;
        final Object response;
        final Object outer;

        Pass(ServedRequest request, Object mock, Object response) {
            this.request = request;
            this.mock = mock;
            this.response = response;
            outer = SwitchingAdvice.switchTo(request);
        }
    }
}
