package dev.systally.collector.budget;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.systally.collector.Scene;
import dev.systally.collector.model.ProbeState;
import dev.systally.collector.report.Report;
import java.io.ByteArrayInputStream;
import java.util.List;
import java.util.Set;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;
import org.w3c.dom.Document;

class VerdictFormatsTest {
    private static final String ODD = "/<a>&|`@all\033\uFFFF";

    private static Verdict verdict() throws Exception {
        Scene scene = Scene.everything().route(ODD, 1).calls("stat", "", 3).probe("netty", ProbeState.FAILED, "<why>");
        byte[] budget = "/orders/{id} exchanges=2\n/export writes=6\n/never 1\n* lookups=0".getBytes(UTF_8);
        return Verdict.of(
                List.of(Report.of(scene.snapshot())), Budget.read(new ByteArrayInputStream(budget), Set.of()));
    }

    @Test
    void junitXmlHasACaseForEachLimitAndFailedProbe() throws Exception {
        Document xml = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(new ByteArrayInputStream(verdict().junitXml().getBytes(UTF_8)));

        assertThat(at(xml, "concat(/testsuite/@tests, count(//testcase), /testsuite/@failures, count(//failure))"))
                .isEqualTo("5544");
        assertThat(at(xml, "//testcase[@classname='POST /export'][@name='writes']/failure/@message"))
                .isEqualTo("writes 202 per request, over the budget of 6");
        assertThat(at(xml, "//testcase[@name='writes']/failure")).contains("small-file-writes", Scene.LINE, "Fix");
        assertThat(at(xml, "//testcase[@name='lookups']/@classname")).startsWith("GET /<a>&|`@all\\u001b");
    }

    @Test
    void markdownShowsWhatFailedAndKeepsNamesAsCode() throws Exception {
        String markdown = verdict().markdown();

        assertThat(markdown)
                .contains(
                        "**Failed: 2 of 4 limits exceeded; 1 limit saw no traffic; 1 probe failed.**",
                        "| `POST /export` | `writes` | 50 | 202 | 6 | OVER |",
                        "| `GET /<a>&\\|'@all\\u001b",
                        "\n\n    small-file-writes on POST /export\n")
                .doesNotContain("| `GET /orders");
        assertThat(markdown.lines().filter(line -> line.contains("<")))
                .allMatch(line -> line.matches("(    |\\| `).*"));
    }

    @Test
    void aTestsLineWithNoRouteIsOnAllThatItDid() throws Exception {
        Scene test = Scene.lasting(1).route("", Budget.TEST.template(), 1).calls("open", "/a", 1);
        Report report = Report.of(test.route("/b", 2).calls("open", "/b", 2).snapshot());

        assertThat(Verdict.ofTest(report, List.of(), Budget.ofTest(List.of("5 opens=4", "GET /b opens=2"), Set.of()))
                        .text()
                        .replaceAll(" +", " "))
                .contains("(test) all 1 5 5 ok", "(test) opens 1 5 4 OVER", "GET /b opens 2 2 2 ok", Scene.LINE);
        assertThatThrownBy(() -> Budget.ofTest(List.of("queries=3"), Set.of()))
                .hasMessageContaining("'queries' is neither");
    }

    private static String at(Document xml, String path) throws Exception {
        return XPathFactory.newInstance().newXPath().evaluate(path, xml);
    }
}
