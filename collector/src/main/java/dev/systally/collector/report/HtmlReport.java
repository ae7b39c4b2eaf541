package dev.systally.collector.report;

import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.Objects;

/** One file that needs no network: the data, and the script and styles that the build joins from src/main/page. */
public final class HtmlReport {
    private HtmlReport() {}

    /** The page that the agent serves, which goes on to ask for new data. */
    public static String live(PageData data) {
        return page(data, "This page needs JavaScript. The same report is at /report, as text.\n");
    }

    static String saved(Report report) {
        return page(PageData.saved(report), TextReport.render(report));
    }

    static String comparison(Report before, Report after) {
        return page(PageData.comparing(before, after), Comparison.render(before, after));
    }

    /** The text is for where scripts may not run, as in a CI server's viewer. */
    private static String page(PageData data, String text) {
        StringWriter json = new StringWriter();
        try {
            data.write(json);
            return "<!DOCTYPE html>\n<html lang='en'><head><meta charset='utf-8'>"
                    + "<meta name='viewport' content='width=device-width,initial-scale=1'>\n"
                    + "<meta http-equiv='Content-Security-Policy' content=\"default-src 'none'; base-uri 'none';"
                    + " form-action 'none'; img-src data:; require-trusted-types-for 'script'; trusted-types 'none';"
                    + " script-src " + hash("page.js") + "; style-src " + hash("page.css")
                    + (data.isLive() ? "; connect-src 'self'" : "") + "\">\n"
                    + "<link rel='icon' href='data:,'><title>Systally</title>\n"
                    + "<style>" + resource("page.css") + "</style></head>\n"
                    + "<body><div id='page'></div>\n"
                    + "<pre id='plain'>" + text.replace("&", "&amp;").replace("<", "&lt;") + "</pre>\n"
                    // In JSON a < can only be within a string, and nothing but a < can end the element.
                    + "<script id='data' type='application/json'>"
                    + json.toString().replace("<", "\\u003c") + "</script>\n"
                    + "<script type='module'>" + resource("page.js") + "</script></body></html>\n";
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The build works it out, because doing so here would start the application's security providers. */
    private static String hash(String name) throws IOException {
        String hex = resource(name + ".sha256").trim();
        byte[] digest = new byte[hex.length() / 2];
        for (int i = 0; i < digest.length; i++) {
            digest[i] = (byte) Integer.parseInt(hex, 2 * i, 2 * i + 2, 16);
        }
        return "'sha256-" + Base64.getEncoder().encodeToString(digest) + "'";
    }

    private static String resource(String name) throws IOException {
        try (InputStream in = Objects.requireNonNull(HtmlReport.class.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        }
    }
}
