package dev.systally.tests.servers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.systally.tests.fixture.Finished;
import dev.systally.tests.fixture.Jvm;
import dev.systally.tests.fixture.Metrics;
import dev.systally.tests.fixture.Project;
import dev.systally.tests.fixture.Strace;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

/** Netty alone, which has no templates and so needs the {@code routes} option. */
class NettyIT {
    abstract static class On extends ServerContract {
        private final String stack;
        private final boolean epoll;
        private final boolean always;

        On(String stack, boolean epoll, boolean always) {
            super(stack, "/{name}", Feature.HTTP2);
            this.stack = stack;
            this.epoll = epoll;
            this.always = always;
        }

        @Override
        Jvm command() throws IOException {
            assumeTrue(always || Project.longForm(), "this pairing runs with -Dsystally.long=true");
            return Stack.named(stack).command().property("netty.epoll", epoll).agent(options());
        }

        @Override
        String options() {
            return ROUTES;
        }
    }

    @Nested
    class Nio41 extends On {
        Nio41() {
            super("netty-4.1", false, true);
        }
    }

    @Nested
    class Epoll41 extends On {
        Epoll41() {
            super("netty-4.1", true, false);
        }
    }

    @Nested
    class Nio42 extends On {
        Nio42() {
            super("netty-4.2", false, false);
        }
    }

    @Nested
    class Epoll42 extends On {
        Epoll42() {
            super("netty-4.2", true, true);
        }
    }

    @Nested
    class ShadedEpoll extends On {
        ShadedEpoll() {
            super("netty-shaded", true, false);
        }
    }

    /** The kernel's totals leave out recv and send, which is what this transport uses, so strace is the witness. */
    @Test
    void theCallsOfAShadedEpollTransportAreThoseThatStraceSees() throws Exception {
        Finished run = serve(Stack.named("netty-shaded")
                .command()
                .property("netty.epoll", true)
                .strace());
        Strace sockets = run.strace().onSockets();
        Metrics metrics = run.metrics();

        for (String syscall : new String[] {"recv", "send", "writev", "accept"}) {
            assertThat(metrics.syscalls("kind", "socket", "syscall", syscall))
                    .as(syscall)
                    .isPositive()
                    .isEqualTo(sockets.count(syscall));
            assertThat(metrics.bytes("kind", "socket", "syscall", syscall)).isEqualTo(sockets.bytes(syscall));
        }
        assertThat(metrics.syscalls("syscall", "epoll_ctl"))
                .isEqualTo(run.strace().count("epoll_ctl"));
        assertThat(metrics.values("target", "systally_call_size_bytes_count", "kind", "socket"))
                .singleElement()
                .asString()
                .startsWith("tcp:in:");
        assertThat(metrics.syscalls("route", "/orders/{name}", "kind", "file", "syscall", "write"))
                .isEqualTo(20 * 7);
    }

    @Test
    void ioUringIsCountedOrElseSaidToBeUnverified() throws Exception {
        Finished run = serve(Stack.named("netty-io-uring").command().strace("io_uring_enter"));
        Metrics metrics = run.metrics();
        boolean allowed = run.stdout().contains("io_uring true");

        assertThat(metrics.countBy("state", "systally_probe_status", "probe", "netty-io-uring"))
                .isEqualTo(Map.of(allowed ? "active" : "unverified", 1L));
        long traced = run.strace().count("io_uring_enter");
        // The loop's last wait is cut short by the exit, after the count was taken.
        assertThat(metrics.syscalls("syscall", "io_uring_enter"))
                .isBetween(Math.max(allowed ? 20 : 0, traced - 2), traced);
        assertThat(metrics.syscalls("route", "/orders/{name}", "kind", "file", "syscall", "write"))
                .isEqualTo(20 * 7);
        assertThat(metrics.requests("route", "/orders/{name}")).isEqualTo(20);
    }

    private static Finished serve(Jvm command) throws IOException {
        try (Server server = Server.start(command.agent(ServerContract.ROUTES + ",port=off"));
                Client client = server.connect()) {
            for (int i = 0; i < 20; i++) {
                assertThat(client.get("/orders/tea").body()).isEqualTo("order tea");
            }
            assertThat(client.get("/streams/tea").status()).isEqualTo(200);
            return server.jvm().stop();
        }
    }
}
