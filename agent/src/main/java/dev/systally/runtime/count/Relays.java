package dev.systally.runtime.count;

import java.util.HashSet;
import java.util.Set;

/**
 * Knows the application's frames that only pass a call on: filters, interceptors, aspects and invocation handlers. It
 * goes by what a frame is calling, so a filter that does I/O of its own still gets the blame for that.
 */
final class Relays {
    /** A wrapper calls the method of its own name on what it wraps. */
    private static final Set<String> WRAPPED = Set.of(
            "invoke",
            "handle",
            "handleRequest",
            "service",
            "doDispatch",
            "filter",
            "serve",
            "onMessage",
            "onHalfClose");

    private Relays() {}

    /** Takes those frames out of the ones that are marked as the application's own. */
    static void clear(StackTraceElement[] frames, boolean[] own) {
        Set<String> relays = new HashSet<>();
        boolean inChain = false;
        for (int i = 1; i < frames.length; i++) {
            // What the chain called may be a few frames further out, past a base class or a helper.
            inChain = own[i] && (inChain || continuesChain(frames[i - 1]));
            String outerClass = own[i] ? outerClassOf(frames[i].getClassName()) : "";
            if (own[i] && (inChain || wraps(frames[i], frames[i - 1]) || relays.contains(outerClass))) {
                own[i] = false;
                // A relay's lambda may be called from a library, such as a timer, that the relay called.
                if (frames[i].getMethodName().startsWith("lambda$")) {
                    relays.add(outerClass);
                }
            }
        }
    }

    private static boolean continuesChain(StackTraceElement callee) {
        String method = callee.getMethodName();
        return method.equals("doFilter")
                || method.equals("proceed")
                || method.equals("invokeSuper")
                || callee.getClassName().startsWith("org.springframework.http.client.InterceptingClientHttpRequest$")
                || callee.getClassName().equals("org.springframework.http.client.ClientHttpRequestInterceptor");
    }

    private static boolean wraps(StackTraceElement frame, StackTraceElement callee) {
        String method = callee.getMethodName();
        boolean handlesInvocation = frame.getMethodName().equals("intercept")
                || (frame.getMethodName().startsWith("lambda$")
                        && callee.getClassName().equals("java.lang.reflect.Method"));
        return WRAPPED.contains(method)
                && (method.equals(frame.getMethodName()) || (handlesInvocation && method.equals("invoke")));
    }

    static String outerClassOf(String className) {
        int nested = className.indexOf('$');
        return nested < 0 ? className : className.substring(0, nested);
    }
}
