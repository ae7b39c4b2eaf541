package dev.systally.tests.page;

import static dev.systally.tests.page.Browser.row;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.systally.tests.fixture.Await;
import dev.systally.tests.fixture.Http;
import dev.systally.tests.fixture.Jvm;
import dev.systally.tests.fixture.LongForm;
import dev.systally.tests.fixture.Running;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

/** The page in Chromium. Tests that only read share a JVM, which has more routes than the agent keeps. */
class PageIT {
    private static final String HOSTILE = "<script>alert(x)<img src=x onerror=alert(x)><!--\033[2J.txt";
    private static final int DESKS = 210;
    private static final String EXPORT = row("route=GET /export");
    private static final String WRITES = row("finding=small-file-writes GET /export");
    private static final String LOOKUPS = row("finding=stat-storm GET /gallery");

    private static Browser browser;
    private static Running crowded;
    private static Visitors crowd;

    @BeforeAll
    static void start() {
        browser = new Browser();
        crowded = office("window=6s", DESKS);
        crowd = new Visitors(crowded, "/export", "/memo", "/invoice");
        List.of("/export", "/memo", "/invoice").forEach(crowd::visit);
        for (int i = 0; i < DESKS; i++) {
            crowd.visit(Office.desk(i));
        }
    }

    @AfterEach
    void nothingWentWrongInTheBrowser() {
        assertThat(browser.errors()).isEmpty();
    }

    @AfterAll
    static void stop() {
        try (Browser last = browser;
                Running jvm = crowded;
                Visitors visitors = crowd) {
            // Each is closed unless it is null, as it is where there is no Chromium.
        }
    }

    @Test
    void itShowsThatBatchingHelpedAndTakesNoSilenceForAFix() {
        try (Running jvm = office("window=3s", 0)) {
            try (Visitors visitors = new Visitors(jvm, "/export", "/gallery")) {
                browser.open(jvm.agentUrl(), 1280);
                browser.eventually(
                        () -> assertThat(browser.texts("#findings .state")).containsExactly("active", "active"));
                browser.click(WRITES + " summary");
                Await.asserted(
                        () -> assertThat(browser.text(WRITES + " .command")).contains("attach"));
                browser.click(WRITES + " .command button");
                String command = "attach " + jvm.pid() + " batch=files";
                Await.asserted(() -> assertThat(browser.clipboard()).isEqualTo("java -jar systally.jar " + command));
                Jvm.cli((Object[]) command.split(" ")).run().succeeded();

                browser.eventually(() -> {
                    assertThat(browser.text(WRITES + " .state")).isEqualTo("cured by batching");
                    assertThat(browser.figure(EXPORT + " .figure")).isLessThan(15);
                    assertThat(browser.text(EXPORT + " .moved")).matches("2\\d\\d → 1?\\d(\\.\\d)? −9\\d%");
                });
                assertThat(evidenceOf(WRITES)).isBetween(180.0, 240.0);
                assertThat(browser.text("#change")).contains("Since batch=files", "1 clearly fell");
                assertThat(browser.number("document.querySelector(arguments[0]).getTotalLength()", EXPORT + " .mark"))
                        .isPositive();

                browser.click("#window button:last-child");
                browser.eventually(() -> assertThat(browser.text("#covered")).contains("the whole run", "mix"));
                assertThat(browser.figure("#batching td[data-name=Saved]")).isGreaterThan(90);
            }
            browser.eventually(
                    () -> assertThat(browser.text(LOOKUPS + " .state")).isEqualTo("no traffic"));
            assertThat(browser.text("#verdict")).contains("1 finding not known to be fixed", "1 cured by batching");
            assertThat(browser.texts(".well")).isEmpty();
            assertThat(evidenceOf(LOOKUPS)).isBetween(55.0, 70.0);
            assertThat(jvm.metrics().sum("systally_finding_status", "state", "cured"))
                    .isEqualTo(1);

            browser.open(jvm.agentUrl().resolve("report.html"), 390);
            assertThat(browser.texts("#findings .state")).containsExactly("no traffic", "cured by batching");
            assertThat(browser.text("#batching tbody tr")).containsPattern("export.csv files \\d");
            assertThat(browser.text("#batching .legend")).contains("close The application closed the file");
            assertNothingIsCutOff();
        }
    }

    @Test
    void aRefreshLeavesTheReaderAlone() {
        browser.open(crowded.agentUrl(), 390);
        browser.eventually(() -> assertThat(browser.text(WRITES)).contains("writes per request"));
        browser.click(WRITES + " summary");
        Await.asserted(() -> assertThat(browser.text(WRITES + " .stack")).contains("Office.write"));
        browser.click(WRITES + " .command code");
        browser.script("""
                window.stack = document.querySelector(arguments[0]);
                stack.scrollLeft = 40;
                window.taken = [];
                new MutationObserver(changes => changes.forEach(change => taken.push(...change.removedNodes)))
                    .observe(document.body, {childList: true, subtree: true});
                window.reader = () => [stack.closest('details').open, stack.scrollLeft, stack.getBoundingClientRect().top,
                    getSelection().toString(), document.activeElement === stack];
                stack.focus();
                getSelection().selectAllChildren(stack.closest('dl').querySelector('.command code'));
                """, WRITES + " .stack");
        List<?> before = (List<?>) browser.script("return reader()");
        assertThat(before.toString()).startsWith("[true, 40,").endsWith("batch=files, true]");

        awaitNewFigures();
        awaitNewFigures();
        assertThat(browser.script("return reader()")).isEqualTo(before);
        // The browser's find holds on to nodes, so it keeps its place if none is moved or made anew.
        assertThat(browser.number(
                        "taken.filter(node => node.matches?.('details, section') || node.isConnected).length"))
                .isZero();

        browser.script(
                "const text = document.querySelector('#covered b').firstChild; getSelection().setBaseAndExtent(text, 0, text, 5)");
        awaitNewFigures();
        assertThat(browser.number("getSelection().toString().length")).isEqualTo(5);
    }

    @Test
    void textFromTheApplicationStaysText(@TempDir Path folder) throws IOException {
        String shown = HOSTILE.replace("\033", "\\u001b");
        browser.open(crowded.agentUrl() + "#route=GET+/memo", 1280);
        browser.eventually(() -> assertThat(browser.text(".flame")).contains(shown));
        assertThat(browser.texts("img, #page script")).isEmpty();

        Path saved = Files.writeString(
                folder.resolve("saved.html"), Http.get(crowded.agentUrl().resolve("report.html")));
        browser.open(saved.toUri() + "#route=GET+/memo", 1280);
        assertThat(browser.text(".flame")).contains(shown);
        assertThat(browser.text("#findings")).contains(shown);
        assertThat(browser.texts("img, #page script")).isEmpty();
        assertThat(browser.number("performance.getEntriesByType('resource').length"))
                .isZero();
    }

    @Test
    @LongForm
    void twoHundredRoutesAreFoldedFilteredSortedAndLinked() {
        browser.open(crowded.agentUrl() + "#window=run", 1280);
        browser.eventually(() -> assertThat(browser.text("#covered")).contains("whole run"));
        assertThat(browser.number("document.body.scrollHeight")).isLessThan(2500);
        browser.click("#routes .fold");
        assertThat(browser.texts("#routes details")).hasSize(201);
        assertThat(browser.text(row("route=GET (other)"))).contains("routes.max");

        browser.click("#routes .columns .count button");
        // The first three are being visited, and keep their places while their counts pass each other.
        List<String> counts = browser.texts("#routes summary .count");
        assertThat(counts.stream().skip(3).map(text -> Long.valueOf(text.replace(",", ""))))
                .isSortedAccordingTo(Comparator.reverseOrder());
        browser.press("/", "desks/zh");
        assertThat(browser.texts("#routes summary .name")).hasSize(20).allMatch(name -> name.contains("/desks/zh"));

        String desk = row("route=GET " + Office.desk(39));
        browser.click(desk + " summary");
        Await.asserted(() -> assertThat(browser.text(desk + " .copy")).isEqualTo("Copy link"));
        browser.click(desk + " .copy");
        Await.asserted(() -> assertThat(browser.clipboard()).contains("route="));
        browser.open(browser.clipboard(), 390);
        browser.eventually(() -> assertThat(browser.text(desk + " .inside")).contains("1 request", "desk.txt"));
        assertThat(browser.number("document.querySelector(arguments[0]).getBoundingClientRect().top", desk))
                .isBetween(0.0, 700.0);
        assertNothingIsCutOff();
    }

    @Test
    @LongForm
    void theKeyboardLeadsFromARouteToItsStacks() {
        browser.open(crowded.agentUrl() + "#window=run", 1280);
        browser.press("/", "/invoice");
        tabTo(row("route=GET /invoice") + " > summary");
        browser.press(Keys.ENTER);
        browser.eventually(() -> assertThat(browser.text(".flame")).contains("Office.write"));
        // Both callers share the line that writes, and each must have its own part of it.
        browser.eventually(() -> assertThat(List.of(widthOf("Office.heading"), widthOf("Office.items")))
                .allMatch(width -> width > 0.1));
        assertThat(browser.text("#routes .inside"))
                .containsSubsequence("Syscalls", "write", "Targets", "invoice.txt", "Lines", "Office.java");

        tabTo(".flame button");
        assertThat(browser.text(".caption")).matches("2\\d\\d per request, 100%: GET /invoice");
        browser.press(Keys.ARROW_DOWN, Keys.ENTER);
        assertThat(browser.texts(".flame .above")).containsExactly("GET /invoice");
        browser.press(Keys.ARROW_UP, Keys.ENTER);
        assertThat(browser.texts(".flame .above")).isEmpty();
        assertThat(widthOf("write /")).isBetween(0.94, 1.0);
    }

    @Test
    @LongForm
    void itSaysWhenItIsStaleWhereverTheReaderIs() throws IOException {
        int port = Http.freePort();
        try (Running jvm = office("window=3s,port=" + port, 0)) {
            browser.open(jvm.agentUrl(), 390);
            browser.script("getSelection().selectAllChildren(document.querySelector('footer')); scrollTo(0, 10000)");
            String first = browser.text("#covered");
            Await.until(
                    "a refresh that nobody asked for",
                    () -> !browser.text("#covered").equals(first));
        }
        browser.eventually(
                () -> assertThat(browser.text("#stale")).contains("not answering", "These figures are from"));
        assertThat(browser.text("#status")).isEqualTo("Stale");
        assertThat(browser.script(
                        "return document.elementFromPoint(195, 695).closest('#stale') !== null && scrollY > 0"))
                .isEqualTo(true);

        HttpServer stranger = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 0);
        stranger.createContext("/", exchange -> {
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write("null".getBytes(UTF_8));
            exchange.close();
        });
        stranger.start();
        try {
            browser.eventually(() -> assertThat(browser.text("#stale")).contains("Another program"));
            assertThat(browser.text("#covered")).contains("syscalls");
        } finally {
            stranger.stop(0);
        }

        try (Running again = office("port=" + port, 0)) {
            again.agentUrl();
            browser.eventually(() -> assertThat(browser.text("#restarted")).contains("pid " + again.pid()));
            assertThat(browser.text("#status")).isEqualTo("Live");
        }
    }

    @Test
    @LongForm
    void aMendedFindingIsGoneAndTheComparisonIsSavedAsAPage(@TempDir Path folder) {
        Path before = folder.resolve("before.json");
        Path page = folder.resolve("comparison.html");
        try (Running jvm = office("window=3s", 0);
                Visitors visitors = new Visitors(jvm, "/gallery")) {
            browser.open(jvm.agentUrl(), 1280);
            browser.eventually(
                    () -> assertThat(browser.text(LOOKUPS + " .state")).isEqualTo("active"));
            Jvm.cli("report", jvm.agentUrl(), "-o", before).run().succeeded();
            visitors.visit("/mend");

            browser.eventually(
                    () -> assertThat(browser.text(LOOKUPS + " .state")).isEqualTo("gone"));
            assertThat(evidenceOf(LOOKUPS)).isBetween(55.0, 70.0);
            assertThat(browser.text("#verdict.well")).contains("Every finding is cured or gone.");
            Jvm.cli("report", jvm.agentUrl(), "--for", "1s", "--baseline", before, "-o", page)
                    .run()
                    .succeeded();
        }
        browser.open(page.toUri(), 1280);
        assertThat(browser.text(LOOKUPS + " .state")).isEqualTo("gone");
        assertThat(browser.text(row("route=GET /gallery") + " .moved"))
                .matches("[67]\\d(\\.\\d)? → \\d(\\.\\d)? −9\\d%");
        assertThat(browser.text("#change")).contains("Against the baseline");
    }

    private static Running office(String options, int desks) {
        return Jvm.main(Office.class)
                .property("memo", HOSTILE)
                .agent(options)
                .args(desks)
                .start();
    }

    /** The figure that a finding's kept evidence starts with. A request that is still running may add a little. */
    private static double evidenceOf(String finding) {
        return Double.parseDouble(browser.text(finding + " .evidence").replaceAll("Was: ([\\d.]+) .*", "$1"));
    }

    /** The part of the flame graph's width that the frames whose names start so take. */
    private static double widthOf(String name) {
        return browser.number("""
                [...document.querySelectorAll('.flame button')].filter(each => each.innerText.startsWith(arguments[0]))
                    .reduce((sum, each) => sum + each.offsetWidth, 0) / document.querySelector('.flame').offsetWidth
                """, name);
    }

    private static void awaitNewFigures() {
        String old = browser.text("#covered b");
        browser.eventually(() -> assertThat(browser.text("#covered b")).isNotEqualTo(old));
    }

    private static void tabTo(String selector) {
        for (int i = 0;
                !browser.script("return document.activeElement.matches(arguments[0])", selector)
                        .equals(true);
                i++) {
            assertThat(i).as("presses of Tab to reach " + selector).isLessThan(40);
            browser.press(Keys.TAB);
        }
    }

    private static void assertNothingIsCutOff() {
        String cut = """
                return [...document.querySelectorAll('main :is(td, summary, .tile, .flame), header *')]
                    .filter(each => each.getBoundingClientRect().right > innerWidth
                        || each.matches('td') && each.scrollWidth > each.clientWidth + 1)
                    .map(each => each.outerHTML)
                """;
        assertThat((List<?>) browser.script(cut)).isEmpty();
    }
}
