package dev.systally.collector.budget;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.systally.collector.Scene;
import dev.systally.collector.export.Mutations;
import dev.systally.collector.model.ProbeState;
import dev.systally.collector.report.BadInputException;
import dev.systally.collector.report.Report;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BudgetTest {
    private static final Set<String> SYSCALLS = Set.of("read", "write", "stat", "fsync", "clone");
    /** POST /export makes 205 syscalls, 202 of them writes. GET /orders/{id} makes 2, and loads classes. */
    private static final Report REPORT = Report.of(Scene.everything().snapshot());
    /** As release 0.1.0 documents it. */
    private static final String CLEAN = "GET /orders/{id} 2\nPOST /export 300 write=3.5\n";

    @ParameterizedTest
    @CsvSource({
        "POST /export 205, true",
        "POST /export 204.99, false",
        "/export write=202 fsync=0, true",
        "/export 500 write=201, false",
        "/orders/{id} 2, true",
        "GET /export 1000, false",
        "/never 1000, false",
        "* 205, true",
        "* 204, false",
        "GET * 2, true",
        "/export writes=202 opens=1 lookups=0 syncs=0 exchanges=0, true",
        "/export writes=201, false",
        "/export opens=0, false",
        "/orders/{id} exchanges=2 exchanges@5432=2 Exchanges@10.0.0.7:5432: 2, true",
        "/orders/{id} exchanges=1.9, false",
        "/orders/{id} exchanges@tcp:out:10.0.0.7:5432<=1, false",
        "/orders/{id} exchanges@432=0, true",
        "/orders/{id} exchanges@5433=9, false",
        "/orders/{id} exchanges@5433=9 exchanges=2, true"
    })
    void aRouteMustBeWithinItsLimits(String line, boolean passes) throws Exception {
        assertThat(check(line).passed()).isEqualTo(passes);
    }

    @Test
    void aBareLimitIsOnIoCalls() throws Exception {
        Scene scene = Scene.lasting(5).route("/", 10).served().calls("clone", "thread", 5);
        Report report = Report.of(scene.calls("sched_yield", "", 90).snapshot());
        assertThat(verdict(report, read("GET / 2")).passed()).isTrue();
        assertThat(verdict(report, read("GET / clone=4")).passed()).isFalse();
    }

    @Test
    void aFailureNamesTheLimitAndTheLineAtFault() throws Exception {
        assertThat(check(CLEAN + "/never 5").text().replaceAll(" +", " "))
                .containsSubsequence(
                        "GET /orders/{id} all 100 2 2 ok",
                        "POST /export write 50 202 3.5 OVER",
                        "/never all 0 - 5 NO TRAFFIC",
                        Scene.LINE,
                        "Failed: 1 of 4 limits exceeded; 1 limit saw no traffic.");
    }

    @Test
    void theStarLeavesNamedRoutesAloneAndNeedsSomeTraffic() throws Exception {
        assertThat(check("* 2\n/export 205").passed()).isTrue();
        assertThat(verdict(Report.of(Scene.lasting(1).snapshot()), read("* 2")).passed())
                .isFalse();
    }

    @ParameterizedTest
    @CsvSource({
        "/users/ann 2, true",
        "/users/ann 1, false",
        "/users/ann 1|/users/bob 2, true",
        "/users/{id} 1|/users/ann 2, true",
        "/users/ann 2|/users/bob write=0, false",
        "/users/ann/avatar 9, false"
    })
    void aPathIsHeldAgainstTheGuessedRouteThatHidesIt(String lines, boolean passes) throws Exception {
        Scene scene = Scene.lasting(1).route("/users/{id}", 10).guessed().served();
        scene.route("/{id}/{id}", 10).guessed().served().served();
        String budget = lines.replace('|', '\n');

        assertThat(verdict(Report.of(scene.snapshot()), read(budget)).passed()).isEqualTo(passes);
    }

    @Test
    void aTemplateHidesNoPath() throws Exception {
        assertThat(check("/orders/export 1000").text()).contains("NO TRAFFIC");
    }

    @Test
    void aFailedProbeIsNotAPass() throws Exception {
        Scene blind = Scene.everything().probe("netty", ProbeState.FAILED, "");
        Verdict verdict = verdict(Report.of(blind.snapshot()), read("* 1000"));
        assertThat(verdict.passed()).isFalse();
        assertThat(verdict.text()).contains("probes.off=netty");
    }

    @Test
    void letterCaseCountsWhereItTellsRoutesApart() throws Exception {
        Scene scene = Scene.lasting(1).route("/a", 1).served().route("/A", 1).calls("stat", "", 9);
        assertThat(verdict(Report.of(scene.snapshot()), read("/a 2")).passed()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "# budget\r\n\r\n  get /ORDERS/{ID}   2  # cheap\r\n\r\nPost /Export ALL=300 Write=3.5",
                "GET /orders/{id} 2\rPOST /export 300\rPOST /export write=3.50\rPOST /export 300\r\032",
                "GET\t/orders/{id}\t2\t\nPOST\u00a0/export 300 write = 3.5\u200b\n\t\t\n",
                "GET /orders/{id}: 2\nPOST /export: 300, write: 3.5\n",
                "GET /orders/{id}=2\nPOST /export <= 300 write<=3.5\n",
                "GET;/orders/{id};2;;\n;;;\nPOST,/export,300,write,3.5\n",
                "\"GET /orders/{id}\",\"2\"\n\u201cPOST\u201d \u201c/export\u201d 300 \"write=3.5\"\n"
            })
    void aBudgetAsPeopleTypeItGivesTheSameResult(String text) throws Exception {
        assertThat(check(text).text()).isEqualTo(check(CLEAN).text());
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "ISO-8859-1", "UTF-16", "UTF-16LE", "UTF-16BE"})
    void anAccentAtTheVeryEndIsReadInEachEncoding(String encoding) throws Exception {
        Report report = Report.of(Scene.lasting(1).route("/café", 1).served().snapshot());
        assertThat(verdict(report, read("/café 2".getBytes(Charset.forName(encoding))))
                        .passed())
                .isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void aBudgetAsWindowsSavesItGivesTheSameResult(String encoding) throws Exception {
        String text = "\uFEFF" + CLEAN.replace("\n", "\r\n").toUpperCase(Locale.ROOT);
        assertThat(verdict(REPORT, read(text.getBytes(Charset.forName(encoding))))
                        .text())
                .isEqualTo(check(CLEAN).text());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "`# nothing`|it has no limits",
                "GET /export|line 1: 'GET /export' has no limit",
                "/export write=|write has no limit",
                "/export -5|'-5' is neither a number",
                "/export write=many|must be a number, 0 or more, not 'many'",
                "/export wrte=3|'wrte' is neither a number, 0 or more, nor a syscall",
                "/export exchanges@=3|'exchanges@' is neither",
                "/export exchanges@5432|exchanges@5432 has no limit",
                "/export openat=3|openat is counted as open",
                "/export 1,000|1,000 could mean several things",
                "/export write=3,5|3,5 could mean several things",
                "/export write=1 000|000 follows another limit",
                "/export 5 all=6|another limit for all",
                "GET 5|the route is missing",
                "(background) 5|has no requests",
                "\"/export 5|a quote is not closed",
                "{\"version\": 1}|looks like JSON"
            })
    void aBadLineNamesTheCause(String text, String cause) {
        refused(text, cause);
    }

    @Test
    void aHugeNestedOrBinaryFileNamesTheCause() {
        refused(CLEAN.repeat(30_000), "larger than 1 MiB");
        refused("/" + "{".repeat(500_000), "line 1 is longer than");
        refused("[".repeat(500_000), "looks like JSON");
        refused("PK\3\4\0\0", "not text");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Consumer#handle",
                "/users/:id",
                "/{id:[0-9]{1,3}}",
                "/a b;c=d,e",
                "/say \"x\"",
                "/caf\u00e9",
                "/\033[2J\n",
                "/files/**",
                "/{open",
                "/ends:",
                "shop.Orders/Get",
                "[x]",
                "/a\u00a0b",
                "/\u201cx",
                "/x "
            })
    void anyRouteCanBeWrittenAndReadBack(String template) throws Exception {
        for (String method : new String[] {"", "GET", "_OTHER"}) {
            Report report = Report.of(
                    Scene.lasting(1).route(method, template, 1).served().snapshot());
            String text = BudgetWriter.textFor(List.of(report)).orElseThrow();
            assertThat(verdict(report, read(text)).text()).as(text).contains("Passed: 4 limits met.");
        }
    }

    @Test
    void aDamagedBudgetIsRefusedOrChecked() {
        Mutations damaged = new Mutations(
                "# budget\n" + CLEAN + "\"/a b\" 7 # why\n/{id:[0-9]{1,3}} stat=0\n* 50 exchanges@5432=3\n");
        int accepted = 0;
        for (int round = 0; round < Mutations.ROUNDS; round++) {
            byte[] bytes = damaged.next();
            try {
                assertThat(verdict(REPORT, read(bytes)).text()).doesNotContain("\033");
                accepted++;
            } catch (BadInputException e) {
                assertThat(e.getMessage()).hasSizeBetween(5, 300).doesNotContain("\033", "\n");
            } catch (IOException | RuntimeException e) {
                throw new AssertionError("Round " + round + " read:\n" + new String(bytes, ISO_8859_1), e);
            }
        }
        assertThat(accepted).isBetween(Mutations.ROUNDS / 20, Mutations.ROUNDS * 19 / 20);
    }

    private static void refused(String text, String cause) {
        assertThatThrownBy(() -> read(text))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(cause);
    }

    private static Verdict verdict(Report report, Budget budget) {
        return Verdict.of(List.of(report), budget);
    }

    private static Verdict check(String text) throws IOException, BadInputException {
        return verdict(REPORT, read(text));
    }

    private static Budget read(String text) throws IOException, BadInputException {
        return read(text.getBytes(UTF_8));
    }

    private static Budget read(byte[] bytes) throws IOException, BadInputException {
        return Budget.read(new ByteArrayInputStream(bytes), SYSCALLS);
    }
}
