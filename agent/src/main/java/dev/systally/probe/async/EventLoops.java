package dev.systally.probe.async;

import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Knows the tasks that go on to serve others: pool workers, event loops and a server's connection tasks. */
final class EventLoops {
    /** Parts of class names. Shading may put more in front. */
    private static final String[] MARKS = {
        "java.util.concurrent.ThreadPoolExecutor$Worker",
        "sun.nio.ch.",
        "sun.net.httpserver.",
        "org.apache.tomcat.util.net.",
        "org.apache.tomcat.util.threads.",
        "org.apache.coyote.",
        "org.eclipse.jetty.io.",
        "org.eclipse.jetty.http2.",
        "org.eclipse.jetty.util.thread.",
        "org.eclipse.jetty.websocket.",
        "org.eclipse.jetty.server.AbstractConnector",
        "org.eclipse.jetty.server.HttpConnection",
        "org.eclipse.jetty.server.internal.HttpConnection",
        "io.undertow.server.protocol.",
        "io.undertow.server.handlers.accesslog.",
        "io.undertow.protocols.",
        "io.undertow.websockets.",
        "org.xnio.",
        "org.jboss.threads.EnhancedQueueExecutor$ThreadBody",
        "io.netty.util.concurrent.SingleThreadEventExecutor",
        "io.netty.util.concurrent.FastThreadLocalRunnable",
        "io.netty.util.internal.ThreadExecutorMap",
        "okhttp3.internal.concurrent.TaskRunner",
        "com.lmax.disruptor."
    };

    /** Generated classes can bring a new name each. */
    private static final int MOST_NAMES = 4096;

    private static final ConcurrentHashMap<String, Boolean> KNOWN = new ConcurrentHashMap<>();

    private EventLoops() {}

    static boolean includes(@Nullable Object task) {
        if (task == null) {
            return false;
        }
        String name = task.getClass().getName();
        Boolean known = KNOWN.get(name);
        if (known != null) {
            return known;
        }
        boolean loops = false;
        for (String mark : MARKS) {
            loops |= name.contains(mark);
        }
        if (KNOWN.size() < MOST_NAMES) {
            KNOWN.put(name, loops);
        }
        return loops;
    }
}
