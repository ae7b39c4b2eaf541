package dev.systally.tests.libc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.systally.tests.fixture.Await;
import dev.systally.tests.fixture.Finished;
import dev.systally.tests.fixture.Jvm;
import dev.systally.tests.fixture.LongForm;
import dev.systally.tests.fixture.Running;
import dev.systally.tests.fixture.Shop;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The shop under {@code count=all}, and then under the seccomp profile that its report gives. */
@LongForm
class ShopConfinedIT {
    private static final List<String> PATHS = List.of(
            "/products/1",
            "/settings",
            "/shipping",
            "/gallery",
            "/catalog",
            "/manual",
            "/feed",
            "/stock",
            "/receipt",
            "/payments",
            "/checkout",
            "/export");

    private static final int SIGTERM = 128 + 15;
    private static final int ENOSYS = 38;
    private static final int GETPGRP = 111;
    private static final int GETPID = 39;

    @Test
    void everyCallIsCountedAndItsOwnListLetsItLive(@TempDir Path folder) throws Exception {
        Path report = folder.resolve("report.json");
        Path profile = folder.resolve("profile.json");
        Jvm watched = Witness.watch(Shop.command().agent("count=all"));
        try (Shop shop = Shop.start(Sandbox.confine(watched, Sandbox.dockersDefault()))) {
            Counts.onceReady(shop.jvm());
            Clients.get(shop.url(), 2, PATHS);
            Counts first = Counts.of(shop.jvm().agentUrl());
            Clients.get(shop.url(), 10, PATHS);
            Counts last = Counts.of(shop.jvm().agentUrl());
            Witness.assertAgrees(shop.jvm(), first, last);
            Files.writeString(report, Counts.of(shop.jvm().agentUrl()).json().toString());
        }
        Jvm.cli("seccomp", report, "--refuse", "-o", profile).run().succeeded();

        try (Shop shop = Shop.start(Sandbox.confine(Shop.command().agent("count=all"), profile))) {
            assertThat(Files.readString(Path.of("/proc/" + shop.jvm().pid() + "/status")))
                    .containsPattern("Seccomp:\\s+2")
                    .containsPattern("CapEff:\\s+0+\\n");
            Counts.onceReady(shop.jvm());
            Clients.get(shop.url(), 3, PATHS);
            assertHandOffsAreTheRoutes(shop);
            Finished run = shop.jvm().stop().exitedWith(SIGTERM);
            assertThat(run.stderr().lines()).hasSize(1);
            assertThat(run.stdout() + Files.readString(shop.data().resolve("shop.log")))
                    .doesNotContain("Exception", "ERROR");
        }
        assertRefusesOthersAndStillCrashesWell(profile);
    }

    /** Tomcat's poller wakes a worker before the request has begun. */
    private static void assertHandOffsAreTheRoutes(Shop shop) {
        Await.asserted(() -> {
            Counts before = Counts.of(shop.jvm().agentUrl());
            Clients.get(shop.url(), 300, List.of("/products/1"));
            Counts after = Counts.of(shop.jvm().agentUrl());

            long route = after.calls("/products/{id}", "futex") - before.calls("/products/{id}", "futex");
            long background = after.calls("(background)", "futex") - before.calls("(background)", "futex");
            // Left with the poller, its wake-ups would be half as many as the route's calls.
            assertThat(background).isLessThan(route / 3);
        });
    }

    /** Another program, with no agent, under the shop's list. */
    private static void assertRefusesOthersAndStillCrashesWell(Path profile) throws Exception {
        try (Running jvm = Sandbox.confine(TrialRun.command(), profile).start()) {
            TrialRun trials = new TrialRun(jvm);

            assertThat(trials.number("syscall " + GETPID)).isZero();
            assertThat(trials.number("syscall " + GETPGRP)).isEqualTo(ENOSYS);
            assertThat(trials.crashLog()).contains("Trials.main", "END.");
        }
    }
}
