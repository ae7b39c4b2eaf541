package dev.systally.tests.findings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.systally.tests.findings.Report.Finding;
import dev.systally.tests.fixture.Finished;
import dev.systally.tests.fixture.Jvm;
import dev.systally.tests.fixture.Metrics;
import dev.systally.tests.fixture.Running;
import dev.systally.tests.fixture.Shop;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/** The shop, run once as it is and once with every fix. */
class ShopFindingsIT {
    private static final int REQUESTS = 40;
    private static final List<Habit> HABITS = List.of(
            new Habit("/checkout", "unbuffered-logging", "CheckoutController", "LOG.info("),
            new Habit("/receipt", "unbuffered-console", "ReceiptController", "System.out.println("),
            new Habit("/catalog", "small-reads", "CatalogController", "catalog.readLine()"),
            new Habit("/feed", "small-socket-writes", "FeedController", "out.flush()"),
            new Habit("/stock", "chatty-round-trips", "StockController", "getOutputStream().write("),
            new Habit("/gallery", "stat-storm", "GalleryController", "picture.isFile()"),
            new Habit("/settings", "reopen-per-request", "SettingsController", "Files.newInputStream("),
            new Habit("/payments", "fsync-per-record", "PaymentController", "ledger.force("),
            new Habit("/shipping", "busy-polling", "ShippingController", "connection.read("),
            new Habit("/manual", "copy-through-user-space", "ManualController", "in.transferTo("),
            new Habit("/export", "small-file-writes", "ExportController", "out.write("));

    private static Visit wasteful;
    private static Visit fixed;

    record Habit(String route, String finding, String controller, String code) {}

    /** A shop's report before any request, its metrics after the last, and its report at exit. */
    record Visit(Report idle, Metrics metrics, Report report, Path saved) {}

    @BeforeAll
    static void visitBothShops() {
        CompletableFuture<Visit> other = CompletableFuture.supplyAsync(() -> visit(true));
        wasteful = visit(false);
        fixed = other.join();
    }

    private static Visit visit(boolean withFixes) {
        try (Shop shop = Shop.start(Shop.command().agent(Report.AT_EXIT).property("shop.fixed", withFixes))) {
            Report idle = Report.of(shop.jvm());
            shop.get("/products/7", REQUESTS);
            HABITS.forEach(habit -> shop.get(habit.route(), REQUESTS));
            Metrics metrics = shop.metrics();
            Finished run = shop.jvm().stop();
            return new Visit(idle, metrics, Report.of(run), run.folder().resolve("report.json"));
        }
    }

    @ParameterizedTest
    @FieldSource("HABITS")
    void aWastefulRouteRaisesItsOwnFindingAtItsLine(Habit habit) throws IOException {
        String line = Report.lineOf("shop", habit.controller(), habit.code());
        assertThat(wasteful.report().on(habit.route())).isNotEmpty().allSatisfy(finding -> {
            assertThat(finding.finding()).isEqualTo(habit.finding());
            assertThat(finding.site()).endsWith(line);
        });
    }

    @ParameterizedTest
    @FieldSource("HABITS")
    void theFixSavesWhatTheFindingPromised(Habit habit) {
        double before = wasteful.report().route(habit.route()).syscallsPerRequest();
        double after = fixed.report().route(habit.route()).syscallsPerRequest();
        assertThat(before - after).isCloseTo(wasteful.report().promisedOn(habit.route()), withinPercentage(25));
    }

    @Test
    void nothingElseRaisesAFinding() {
        assertThat(wasteful.idle().findings()).isEmpty();
        assertThat(wasteful.report().route("/products/{id}").requests()).isEqualTo(REQUESTS);
        assertThat(wasteful.report().findings())
                .extracting(Finding::route)
                .isSubsetOf(HABITS.stream().map(Habit::route).toList());
        assertThat(fixed.report().findings()).isEmpty();
    }

    @Test
    void aLiveFindingIsAMetric() {
        String site = wasteful.report().on("/export").get(0).site();
        assertThat(wasteful.metrics()
                        .sum(
                                "systally_finding_active",
                                "finding",
                                "small-file-writes",
                                "route",
                                "/export",
                                "site",
                                site))
                .isEqualTo(1);
    }

    @Test
    void aBudgetFromTheFixedShopFailsTheWastefulOne(@TempDir Path folder) throws IOException {
        Path budget = folder.resolve("shop.budget");
        Jvm.cli("check", fixed.saved(), "--write-budget", budget).run().succeeded();
        Files.writeString(budget, "\uFEFF" + Files.readString(budget).replace("\n", "\r\n\r\n"));
        try (Running piped =
                Jvm.cli("check", fixed.saved(), "--budget", "/dev/stdin").start()) {
            piped.send(Files.readString(budget));
            piped.finish().succeeded();
        }

        assertThat(Jvm.cli("check", wasteful.saved(), "--budget", budget)
                        .run()
                        .exitedWith(1)
                        .stdout())
                .containsPattern("GET /export .* OVER")
                .contains("ExportController.java");
    }

    @Test
    void theBaselineShowsEveryFindingGone() {
        String text = Jvm.cli("report", fixed.saved(), "--baseline", wasteful.saved())
                .run()
                .succeeded()
                .stdout();
        HABITS.forEach(habit -> assertThat(text).containsPattern(habit.route() + " +gone +" + habit.finding()));
    }
}
