package dev.systally.tests.servers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.systally.tests.fixture.Await;
import dev.systally.tests.fixture.Metrics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/** What a test sent to a server, and so what the agent must have counted since the test began. */
final class Traffic {
    private static final int BYTES_PER_WRITE = 10;
    private static final List<String> FILES =
            List.of("orders", "notes", "uploads", "streams", "downloads", "failures", "later", "chat");

    private final Server server;
    private final boolean batching;
    private final Metrics before;
    private final Map<String, Long> lengths = new HashMap<>();
    private final Map<String, Long> requests = new TreeMap<>();

    Traffic(Server server, boolean batching) {
        this.server = server;
        this.batching = batching;
        before = server.jvm().metrics();
        FILES.forEach(file -> lengths.put(file, server.written(file)));
    }

    /** Notes requests. No route may finish any but those noted. */
    Traffic sent(String route, long count) {
        requests.merge(route, count, Long::sum);
        return this;
    }

    /** A request ends just after its client has the reply, so the counts may have to be waited for. */
    void check(Consumer<Metrics> assertions) {
        Await.asserted(() -> {
            Metrics gained = server.jvm().metrics().minus(before);
            assertThat(gained.countBy("route", "systally_request_syscalls_count"))
                    .as("requests")
                    .isEqualTo(requests);
            assertions.accept(gained);
        });
    }

    /** The file has all the writes, and the route has them too; with batching, no more than them. */
    void assertFileWrites(Metrics gained, String route, String file, long writes) {
        assertThat(server.written(file) - lengths.get(file)).as(file + ".txt").isEqualTo(writes * BYTES_PER_WRITE);
        assertShare(
                gained.syscalls("route", route, "kind", "file", "syscall", "write"), writes, route + " file writes");
        assertThat(gained.syscalls("route", route, "kind", "file", "syscall", "close"))
                .as(route + " closes")
                .isGreaterThanOrEqualTo(requests.getOrDefault(route, 0L));
    }

    /** The route's socket calls carried what the client counted, to the byte. */
    void assertSocketBytes(Metrics gained, String route, Client client) {
        assertThat(bytesRead(gained, route)).as(route + " bytes read").isEqualTo(client.sent());
        assertShare(bytesWritten(gained, route), client.received(), route + " bytes written");
        assertThat(bytesWritten(gained, route) + bytesWritten(gained, "(background)"))
                .isGreaterThanOrEqualTo(client.received());
    }

    /** What batching holds for too long is written by its own thread, for no route. */
    void assertShare(long counted, long made, String what) {
        assertThat(counted).as(what).isBetween(batching ? 0 : made, made);
    }

    static long bytesRead(Metrics gained, String route) {
        return socketBytes(gained, route, "read", "readv", "recv");
    }

    static long bytesWritten(Metrics gained, String route) {
        return socketBytes(gained, route, "write", "writev", "send", "sendfile");
    }

    private static long socketBytes(Metrics gained, String route, String... syscalls) {
        long bytes = 0;
        for (String syscall : syscalls) {
            bytes += gained.bytes("route", route, "kind", "socket", "syscall", syscall);
        }
        return bytes;
    }
}
