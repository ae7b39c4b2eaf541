package dev.systally.install;

import dev.systally.runtime.count.SampledSite;
import dev.systally.runtime.fd.Descriptor;
import dev.systally.runtime.request.Request;
import dev.systally.runtime.request.RequestCarrier;
import dev.systally.runtime.request.Watch;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * The requests of a test, a block, or a server's request whose sender is not known yet.
 *
 * <p>Nothing in such a request names its test, and tests share their clients' connections. But HTTP/1 answers in turn, so
 * the latest request on a connection is of whoever reads the answer at its other end.
 */
final class TestWatch extends Watch {
    /** By the ports at both ends of the connection. */
    private static final ConcurrentHashMap<Long, TestWatch> UNCLAIMED = new ConcurrentHashMap<>();

    /** Each test that begins allows this many stacks, at 0.1 ms each. Then the usual pace takes over. */
    private static final int LINES_PER_TEST = 3000;

    private static final AtomicInteger LINES = new AtomicInteger();

    private static int open;

    private final Queue<Request> requests = new ConcurrentLinkedQueue<>();
    private final Queue<TestWatch> parts = new ConcurrentLinkedQueue<>();
    private volatile boolean closed;

    private TestWatch() {}

    /** Its requests are those of {@code outer} too. */
    static synchronized TestWatch open(@Nullable Watch outer) {
        TestWatch watch = new TestWatch();
        if (outer instanceof TestWatch) {
            ((TestWatch) outer).parts.add(watch);
        }
        LINES.set(LINES_PER_TEST);
        if (open++ == 0) {
            any = new TestWatch();
        }
        return watch;
    }

    /** Returns the requests, with those of its parts. */
    List<Request> close() {
        closed = true;
        synchronized (TestWatch.class) {
            if (--open == 0) {
                any = null;
                UNCLAIMED.clear();
            }
        }
        List<Request> all = new ArrayList<>();
        gather(all);
        return all;
    }

    private void gather(List<Request> all) {
        for (Request request : requests) {
            // One that began on this watch's thread, and then proved to have come over a connection, has left it.
            if (request.watch == this) {
                all.add(request);
            }
        }
        for (TestWatch part : parts) {
            part.gather(all);
        }
    }

    @Override
    public void began(Request request) {
        if (!closed) {
            requests.add(request);
        }
    }

    @Override
    public @Nullable Watch arrived(Request request, RequestCarrier accepted) {
        long ports = SocketPorts.of(((Descriptor) accepted).number, true);
        if (ports == SocketPorts.UNKNOWN) {
            return null;
        }
        TestWatch own = new TestWatch();
        own.requests.add(request);
        UNCLAIMED.put(ports, own);
        return own;
    }

    @Override
    public boolean takesLine() {
        return SampledSite.isOn && LINES.get() > 0 && LINES.decrementAndGet() >= 0;
    }

    @Override
    public void heard(RequestCarrier connection) {
        TestWatch answered = closed || UNCLAIMED.isEmpty()
                ? null
                : UNCLAIMED.remove(SocketPorts.of(((Descriptor) connection).number, false));
        if (answered != null && answered != this) {
            parts.add(answered);
        }
    }
}
