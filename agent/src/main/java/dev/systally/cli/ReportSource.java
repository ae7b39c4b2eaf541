package dev.systally.cli;

import dev.systally.collector.report.BadInputException;
import dev.systally.collector.report.JsonReader;
import dev.systally.collector.report.Report;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.MalformedURLException;
import java.net.Proxy;
import java.net.URI;
import java.net.URL;
import java.net.UnknownHostException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Where {@code report} and {@code check} get their report: a URL, a process id or a saved file. */
final class ReportSource {
    private static final int TIMEOUT_MILLIS = 10_000;
    private static final Pattern URL_START = Pattern.compile("(?i)https?://.*", Pattern.DOTALL);
    private static final Pattern HOST_AND_PORT = Pattern.compile("([\\w.-]+|\\[[\\p{XDigit}:]+]):\\d{1,5}(/.*)?");

    @Parameters(
            index = "0",
            paramLabel = "SOURCE",
            description = "The agent's URL, a JVM's process id, or a report saved as JSON (- for standard input).")
    String source = "";

    @Option(
            names = "--for",
            paramLabel = "TIME",
            converter = TimeConverter.class,
            description = "Watch a running JVM for this long, such as 30s or 2m, and cover only that time.")
    @Nullable
    Duration window;

    Report read(CommandLine terminal) throws InterruptedException {
        if (window == null) {
            return read(source);
        }
        if (!isUrl(source) && !isPid(source)) {
            throw new CommandFailure(ExitCode.USAGE, "--for watches a running JVM. Give its URL or its process id.");
        }
        Report start = read(source);
        Main.tell(terminal, "watching " + source + " for " + TimeConverter.spell(window));
        Thread.sleep(window.toMillis());
        Report end = read(source);
        if (!end.isSameRunAs(start)) {
            throw new CommandFailure(
                    ExitCode.SOFTWARE,
                    "the counts at " + source + " started afresh meanwhile, or another JVM answered.");
        }
        return end.since(start);
    }

    static Report read(String source) {
        try {
            if (isUrl(source)) {
                return fetch(source);
            }
            if (isPid(source)) {
                String json = new RunningJvm(Long.parseLong(source)).reportJson();
                return JsonReader.read(new ByteArrayInputStream(json.getBytes(StandardCharsets.UTF_8)));
            }
            try (InputStream in = source.equals("-") ? System.in : UserFiles.open(source, "report")) {
                return JsonReader.read(in);
            }
        } catch (BadInputException e) {
            throw new CommandFailure(ExitCode.USAGE, "cannot use the report " + source + ": " + e.getMessage(), e);
        } catch (IOException e) {
            String cause = e instanceof UnknownHostException ? "unknown host" : e.getMessage();
            String hint = isUrl(source) ? ". The agent prints its URL on stderr when it starts." : "";
            throw new CommandFailure(ExitCode.SOFTWARE, "cannot read a report from " + source + ": " + cause + hint, e);
        }
    }

    private static boolean isUrl(String source) {
        return URL_START.matcher(source).matches()
                || HOST_AND_PORT.matcher(source).matches();
    }

    private static boolean isPid(String source) {
        return source.matches("0*[1-9][0-9]{0,8}");
    }

    /** The address of the JSON report, from that of the agent or of any of its pages. */
    static URL jsonUrl(String source) {
        String absolute = URL_START.matcher(source).matches() ? source : "http://" + source;
        try {
            URI given = URI.create(absolute.strip());
            String path = given.getRawPath();
            if (given.getRawAuthority() == null || given.getPort() > 65_535) {
                throw new MalformedURLException();
            }
            if (path.endsWith(".json")) {
                return given.toURL();
            }
            String folder = path.replaceFirst("/+(report/*|metrics/*)?$", "");
            return URI.create(given.getScheme() + "://" + given.getRawAuthority() + folder + "/report.json")
                    .toURL();
        } catch (IllegalArgumentException | MalformedURLException e) {
            throw new CommandFailure(ExitCode.USAGE, source + " is not a URL such as http://127.0.0.1:17970/", e);
        }
    }

    private static Report fetch(String source) throws IOException, BadInputException {
        HttpURLConnection connection = (HttpURLConnection) jsonUrl(source).openConnection(Proxy.NO_PROXY);
        connection.setConnectTimeout(TIMEOUT_MILLIS);
        connection.setReadTimeout(TIMEOUT_MILLIS);
        connection.setInstanceFollowRedirects(false);
        try {
            if (connection.getResponseCode() != HttpURLConnection.HTTP_OK) {
                throw new IOException(connection.getURL().getPath() + " answered " + connection.getResponseCode());
            }
            return JsonReader.read(connection.getInputStream());
        } finally {
            connection.disconnect();
        }
    }
}
