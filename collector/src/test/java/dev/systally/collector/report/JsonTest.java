package dev.systally.collector.report;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.systally.collector.Scene;
import dev.systally.collector.export.Mutations;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.charset.Charset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JsonTest {
    private static final Report REPORT = Report.of(Scene.everything().snapshot());
    private static final String JSON = Format.JSON.render(REPORT);

    @Test
    void aReportIsReadBackWhole() throws Exception {
        Report read = read(JSON);
        for (Format format : Format.values()) {
            assertThat(format.render(read)).isEqualTo(format.render(REPORT));
        }
        assertThat(Format.JSON.render(Report.of(read.snapshot()))).isEqualTo(JSON);
    }

    /** The sample was saved by release 0.1.0. Never edit it. */
    @Test
    void versionOneStaysReadableAndNoFieldOfItIsDropped() throws Exception {
        String saved;
        try (InputStream in = JsonTest.class.getResourceAsStream("version-1.json")) {
            saved = new String(in.readAllBytes(), UTF_8);
        }
        Report report = read(saved);
        assertThat(report.findings().get(0).site()).isEqualTo(Scene.LINE);
        assertThat(report.routes().get(0).bySyscall()).containsEntry("write", 10_100L);
        assertThat(fields(Format.JSON.render(report))).containsSubsequence(fields(saved));
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void aReportSavedOnWindowsReadsTheSame(String encoding) throws Exception {
        byte[] bytes = ("\uFEFF" + JSON.replace("\n", "\r\n")).getBytes(Charset.forName(encoding));
        assertThat(Format.JSON.render(JsonReader.read(new ByteArrayInputStream(bytes))))
                .isEqualTo(JSON);
    }

    @Test
    void whatALaterReleaseAddsIsPassedOver() throws Exception {
        String later =
                JSON.replace("\"pid\"", "\"new\": [{\"a\": 1.5}], \"pid\"").replace("\"waiting\"", "\"asleep\"");
        assertThat(read(later).routes()).hasSameSizeAs(REPORT.routes());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "\"version\": 1|\"version\": 2|it is version 2",
                "\"version\": 1|\"versio\": 1|not a Systally report",
                "\"flows\"|\"flaws\"|flows is missing",
                "\"requests\": 100|\"requests\": -1|routes[1].requests must be a whole number",
                "\"requests\": 100|\"requests\": 1e999|routes[1].requests must be a whole number",
                "\"calls\": 100,|\"calls\": 9223372036854775807,|more calls than can be counted",
                "\"route\": \"/export\"|\"route\": 7|route must be text",
                "\"direction\": \"read\"|\"direction\": \"up\"|direction must be",
                "\"pid\": 4242|\"pid\": 1, \"pid\": 2|Duplicate field 'pid'",
                "\"pid\": 4242,|\"pid\": 4242|not valid JSON at line 6"
            })
    void aBadReportNamesTheCause(String from, String to, String cause) {
        refused(JSON.replace(from, to), cause);
    }

    @Test
    void whatIsNoReportAtAllNamesTheCause() {
        refused("", "it is empty");
        refused("[]", "not a JSON object");
        refused(Format.TEXT.render(REPORT), "not valid JSON at line 1");
        refused(JSON + JSON, "more follows");
        refused("{\"a\":" + "[".repeat(1_000_000), "nested more than 16 levels");
        refused("{\"a\":\"" + "x".repeat(1_000_000) + "\"}", "too large");
    }

    @Test
    void aReportCutAnywhereIsRefused() {
        for (int length = 1; length < JSON.length() - 1; length += 7) {
            String cut = JSON.substring(0, length);
            boolean inWord = cut.matches("(?s).*\": (t|tr|tru|f|fa|fal|fals|\\d+\\.)");
            refused(cut, inWord ? "not valid JSON" : "cut short");
        }
    }

    @Test
    void anEndlessReportIsGivenUpOn() {
        InputStream numbers = new InputStream() {
            private long sent;

            @Override
            public int read() {
                return sent++ % 2 == 0 ? '0' : ',';
            }
        };
        InputStream endless = new SequenceInputStream(new ByteArrayInputStream("{\"a\":[".getBytes(UTF_8)), numbers);
        assertThatThrownBy(() -> JsonReader.read(endless))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("too large");
    }

    @Test
    void aDamagedReportIsRefusedOrShownSafely() {
        Mutations damaged = new Mutations(JSON);
        int accepted = 0;
        for (int round = 0; round < Mutations.ROUNDS; round++) {
            byte[] bytes = damaged.next();
            try {
                Report report = JsonReader.read(new ByteArrayInputStream(bytes));
                accepted++;
                String text = Format.TEXT.render(report)
                        + Comparison.render(REPORT, report)
                        + Format.TEXT.render(Report.of(report.snapshot()))
                        + Format.TEXT.render(report.since(REPORT));
                assertThat(text).doesNotContain("\033");
                assertThat(Format.HTML.render(report)).doesNotContain("\033", "<script>");
            } catch (BadInputException e) {
                assertThat(e.getMessage()).hasSizeBetween(5, 300).doesNotContain("\033", "\n");
            } catch (IOException | RuntimeException e) {
                throw new AssertionError("Round " + round + " read:\n" + new String(bytes, ISO_8859_1), e);
            }
        }
        assertThat(accepted).isBetween(Mutations.ROUNDS / 20, Mutations.ROUNDS * 19 / 20);
    }

    private static String[] fields(String json) {
        return json.split(",?\r?\n *");
    }

    private static void refused(String json, String cause) {
        assertThatThrownBy(() -> read(json))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(cause);
    }

    private static Report read(String json) throws IOException, BadInputException {
        return JsonReader.read(new ByteArrayInputStream(json.getBytes(UTF_8)));
    }
}
