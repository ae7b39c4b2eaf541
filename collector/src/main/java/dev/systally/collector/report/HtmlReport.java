package dev.systally.collector.report;

import dev.systally.collector.finding.Figures;
import dev.systally.collector.finding.Finding;
import dev.systally.collector.model.ProbeState;
import dev.systally.collector.model.Snapshot;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.List;
import java.util.Objects;

/** The report as one page that needs no network. It is whole without its script, which only keeps it fresh. */
public final class HtmlReport {
    /** Of live.js. A constant, because working it out would start the application's security providers. */
    private static final String SCRIPT_HASH = "sha256-qimSIlviABxchTyMD+pfE7Dz6t+tSESiujFVOknOUfY=";

    private static final String MARK = "<svg viewBox='0 0 28 24' aria-hidden='true'><path d='M6 3v18M11.3 3v18"
            + "M16.7 3v18M22 3v18'/><path class='across' d='M2 18 26 6'/></svg>";

    private final Report report;
    private final Html html = new Html();

    private HtmlReport(Report report) {
        this.report = report;
    }

    /** The page that the agent serves, which fetches itself again every few seconds. */
    public static String live(Report report) {
        return new HtmlReport(report).page(true);
    }

    static String saved(Report report) {
        return new HtmlReport(report).page(false);
    }

    private String page(boolean live) {
        html.add("<!DOCTYPE html>\n<html lang='en'><head><meta charset='utf-8'>")
                .add("<meta name='viewport' content='width=device-width,initial-scale=1'>")
                .add("<meta http-equiv='Content-Security-Policy' content=\"default-src 'none'; img-src data:;"
                        + " style-src 'unsafe-inline'; connect-src 'self'; script-src '" + SCRIPT_HASH + "'\">")
                .add("<link rel='icon' href='data:,'>")
                .add(
                        "<title>Systally: {}</title>",
                        Figures.counted(report.findings().size(), "finding"))
                .add("\n<style>" + resource("report.css") + "</style></head>\n<body><div id='report'>");
        header(live);
        html.add("\n<main>");
        Phrases.warnings(report).forEach(warning -> html.add("<p class='warning' role='alert'>{}</p>", warning));
        findings();
        new HtmlTables(report, html).write();
        html.add("</main></div>\n");
        if (live) {
            html.add("<script>" + resource("live.js") + "</script>");
        }
        return html.add("</body></html>\n").toString();
    }

    private void header(boolean live) {
        Snapshot snapshot = report.snapshot();
        html.add("<header><h1>" + MARK + "Systally</h1><p>{}</p><ul>", Phrases.totals(report));
        Phrases.process(snapshot).forEach(fact -> html.add("<li>{}</li>", fact));
        if (live) {
            html.add("<li class='live'><span class='fresh'>Live</span><span class='stale'>Not answering</span></li>");
        } else {
            html.add("<li>{}</li>", Instant.ofEpochSecond(snapshot.endMillis() / 1000));
        }
        html.add("</ul></header>");
    }

    private void findings() {
        List<Finding> findings = report.findings();
        html.add("\n<section id='findings'>");
        if (findings.isEmpty()) {
            boolean well = Phrases.hasTraffic(report)
                    && report.probes(ProbeState.FAILED).isEmpty();
            html.add(
                    "<div class='card verdict {}'><h2>{}</h2><p>{}</p></div>",
                    well ? "well" : "quiet",
                    Phrases.verdict(report),
                    Phrases.verdictDetail(report));
        } else {
            html.add(
                    "<h2>{} <small>in {}, costliest first</small></h2>",
                    Figures.counted(findings.size(), "finding"),
                    Phrases.findingsTime(report));
            list(findings, true);
        }
        html.add("</section>");
        if (!report.cleared().isEmpty()) {
            html.add("\n<section id='cleared'><h2>Earlier <small>in this run, and cleared since</small></h2>");
            list(report.cleared(), false);
            html.add("</section>");
        }
    }

    private void list(List<Finding> findings, boolean openFirst) {
        html.add("<div class='card'>");
        for (int i = 0; i < findings.size(); i++) {
            Finding finding = findings.get(i);
            html.add(
                    "\n<details class='finding' data-key='{} {} {}'" + (openFirst && i == 0 ? " open>" : ">"),
                    finding.name(),
                    finding.routeLabel(),
                    finding.target());
            summary(i + 1, finding, findings.get(0).savedNanos());
            details(finding);
            html.add("</details>");
        }
        html.add("</div>");
    }

    private void summary(int rank, Finding finding, long mostNanos) {
        String site = finding.site();
        int bracket = site.lastIndexOf('(');
        String line = bracket >= 0 && site.endsWith(")") ? site.substring(bracket + 1, site.length() - 1) : "";
        html.add("<summary><span class='rank'>{}</span><span class='what'><span class='title'>", rank)
                .add("<b>{}</b><span class='route'>{}</span>", finding.name(), finding.routeLabel())
                .add("<span class='line'>{}</span></span>", line)
                .add("<span class='evidence'>{}</span></span>", finding.evidence())
                .add(
                        "<span class='waste'><span><b>{}</b> {}</span>",
                        Phrases.savedSyscalls(finding),
                        finding.requests() > 0 ? "wasted per request" : "wasted")
                .add(
                        "<span class='cost' title='Estimated time wasted, over all requests'><span class='meter'>"
                                + "<i style='width:{}%'></i></span>{} in all</span></span></summary>",
                        Html.share((double) finding.savedNanos(), (double) mostNanos),
                        Figures.nanos((double) finding.savedNanos()));
    }

    private void details(Finding finding) {
        html.add("<dl><dt>Fix</dt><dd>").prose(finding.fix()).add("</dd>");
        if (!finding.batchOption().isEmpty()) {
            html.add(
                    "<dt>Or</dt><dd><code class='option'>{}</code> {}.</dd>",
                    finding.batchOption(),
                    Phrases.NO_CODE_CHANGE);
        }
        if (!finding.whyNotBatched().isEmpty()) {
            html.add("<dt>Note</dt><dd>Not batched: {}</dd>", finding.whyNotBatched());
        }
        html.add("<dt>Waste</dt><dd>{}.</dd><dt>At</dt><dd>", Phrases.saving(finding));
        if (finding.site().isEmpty()) {
            html.add("{}", Phrases.NO_SITE);
        } else {
            html.add("<ol class='stack'>");
            if (!finding.stack().contains(finding.site())) {
                html.add("<li class='site'>{}</li>", finding.site());
            }
            for (String frame : finding.stack()) {
                html.add(frame.equals(finding.site()) ? "<li class='site'>{}</li>" : "<li>{}</li>", frame);
            }
            html.add("</ol>");
        }
        html.add("</dd></dl>");
    }

    private static String resource(String name) {
        try (InputStream in = Objects.requireNonNull(HtmlReport.class.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
