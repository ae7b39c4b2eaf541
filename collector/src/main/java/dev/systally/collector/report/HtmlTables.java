package dev.systally.collector.report;

import dev.systally.collector.finding.Figures;
import dev.systally.collector.model.Buckets;
import dev.systally.collector.model.Snapshot;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** The page below its findings. */
final class HtmlTables {
    private static final int MOST_ROUTES = 200;
    private static final int MOST_ROWS = 20;
    private static final int FEW_CALLS = 100;
    private static final int MOST_SYSCALLS = 4;
    private static final int SMALL_BYTES = 1024;
    private static final String[] SIZE_LABELS = {"0", "1", "4", "16", "64", "256", "1K", "4K", "16K", "64K", "more"};

    private final Report report;
    private final Snapshot snapshot;
    private final Html html;

    HtmlTables(Report report, Html html) {
        this.report = report;
        this.snapshot = report.snapshot();
        this.html = html;
    }

    void write() {
        List<RouteRow> all = report.routes();
        routes(all.stream().filter(row -> row.requests() > 0).collect(Collectors.toList()), true);
        routes(all.stream().filter(row -> row.requests() == 0).collect(Collectors.toList()), false);
        batching();
        targets();
        appenders();
        coverage();
    }

    private void routes(List<RouteRow> rows, boolean served) {
        double most =
                rows.stream().mapToDouble(row -> row.each(row.syscalls())).max().orElse(0);
        String heading = served
                ? "<section id='routes'><h2>Routes <small>by syscalls per request, without class loading</small></h2>"
                : "<section id='outside'><h2>Outside requests <small>without class loading</small></h2>";
        String columns = served
                ? "<th>Route</th><th class='n'>Requests</th><th class='n'>Syscalls each</th><th>Split by syscall</th>"
                : "<th>Route</th><th></th><th class='n'>Syscalls</th><th>Split by syscall</th>";
        table(heading, columns, rows, MOST_ROUTES, row -> {
            html.add(
                            "<td class='name'><span class='method'>{}</span> {}</td>",
                            row.route().method(),
                            row.route().template())
                    .add("<td class='n dim'>{}</td>", served ? Figures.count(row.requests()) : "")
                    .add("<td class='n'><b>{}</b></td>", Figures.number(row.each(row.syscalls())));
            split(row, most);
        });
    }

    private void split(RouteRow row, double most) {
        Map<String, Long> calls = row.bySyscall();
        html.add("<td class='split'><div class='bar' style='width:{}%'>", Html.share(row.each(row.syscalls()), most));
        calls.forEach((syscall, count) -> html.add(
                "<i class='{}' style='flex:{}' title='{} {}'></i>",
                family(syscall),
                count,
                Figures.number(row.each(count)),
                syscall));
        html.add("</div><div class='parts'>");
        calls.entrySet().stream()
                .limit(MOST_SYSCALLS)
                .forEach(syscall -> html.add(
                        "<span><i class='{}'></i>{} {}</span>",
                        family(syscall.getKey()),
                        Figures.number(row.each(syscall.getValue())),
                        syscall.getKey()));
        long others = calls.values().stream()
                .skip(MOST_SYSCALLS)
                .mapToLong(Long::longValue)
                .sum();
        if (others > 0) {
            html.add("<span>{} other</span>", Figures.number(row.each(others)));
        }
        html.add("</div></td>");
    }

    /** The class that gives a syscall its colour. */
    private static String family(String syscall) {
        if (List.of("stat", "access", "readlink").contains(syscall)) {
            return "lookup";
        }
        if (syscall.contains("read") || syscall.equals("recv")) {
            return "read";
        }
        if (syscall.contains("write") || syscall.startsWith("send")) {
            return "write";
        }
        if (List.of("open", "close", "accept", "connect").contains(syscall)) {
            return "open";
        }
        return syscall.endsWith("sync") ? "sync" : "rest";
    }

    private void targets() {
        table(
                "<section id='targets'><h2>Bytes per call <small>a bar holds the calls up to its size;"
                        + " <span class='small'>small calls</span> carry 1 KiB or less</small></h2>",
                "<th>Target</th><th></th><th class='n'>Calls</th><th class='n'>Bytes</th><th class='n'>Per call</th>"
                        + "<th class='sizes'><div class='axis'><span>" + String.join("</span><span>", SIZE_LABELS)
                        + "</span></div></th>",
                TargetRow.in(snapshot),
                MOST_ROWS,
                row -> {
                    html.add("<td class='name'>{}</td>", row.label())
                            .add(
                                    "<td class='dim tight'>{} {}s</td>",
                                    row.kind().label(),
                                    row.direction().label())
                            .add("<td class='n dim'>{}</td>", Figures.count(row.calls()))
                            .add("<td class='n dim'>{}</td>", Figures.bytes(row.bytes()))
                            .add("<td class='n'><b>{}</b></td>", Figures.bytes(row.meanBytes()));
                    histogram(row.sizes());
                });
    }

    private void histogram(Buckets sizes) {
        long most = 0;
        for (int i = 0; i < sizes.size(); i++) {
            most = Math.max(most, sizes.count(i));
        }
        html.add("<td class='sizes'><div class='histogram {}'>", sizes.total() < FEW_CALLS ? "few" : "");
        for (int i = 0; i < sizes.size(); i++) {
            long bound = sizes.bound(i);
            if (sizes.count(i) == 0) {
                html.add("<i></i>");
                continue;
            }
            html.add(
                    "<i class='{}' style='height:{}%' title='{} of {}'></i>",
                    bound <= SMALL_BYTES ? "small" : "large",
                    Html.share((double) sizes.count(i), (double) most),
                    Figures.counted((double) sizes.count(i), "call"),
                    bound == Long.MAX_VALUE
                            ? "more than " + Figures.bytes(sizes.bound(i - 1))
                            : "up to " + Figures.bytes(bound));
        }
        html.add("</div></td>");
    }

    private void appenders() {
        table(
                "<section id='loggers'><h2>Loggers</h2>",
                "<th>Appender</th><th class='n'>Events</th><th class='n'>Writes</th><th class='n'>Bytes</th>"
                        + "<th class='n'>Events per write</th>",
                AppenderRow.in(snapshot),
                MOST_ROWS,
                row -> html.add(
                                "<td class='name'><span class='method'>{}</span> {}</td>",
                                row.appender().framework(),
                                row.appender().name())
                        .add(
                                "<td class='n dim'>{}</td>",
                                Figures.count(row.appender().events()))
                        .add("<td class='n dim'>{}</td>", Figures.count(row.writes()))
                        .add("<td class='n dim'>{}</td>", Figures.bytes(row.bytes()))
                        .add("<td class='n'><b>{}</b></td>", Phrases.eventsPerWrite(row)));
    }

    private void batching() {
        table(
                "<section id='batching'><h2>Batching</h2>",
                "<th>Target</th><th>Mode</th><th class='n'>Writes asked</th><th class='n'>Syscalls made</th>"
                        + "<th>Because</th>",
                BatchRow.in(snapshot),
                MOST_ROWS,
                row -> {
                    html.add("<td class='name'>{}</td>", row.batch().target())
                            .add("<td class='dim'>{}</td>", row.batch().mode())
                            .add("<td class='n dim'>{}</td>", Figures.count(row.writesAsked()))
                            .add("<td class='n'><b>{}</b></td>", Figures.count(row.syscallsMade()))
                            .add("<td class='dim'>{}", Phrases.syscallReasons(row));
                    String why = row.batch().whyNotBatched();
                    if (why != null) {
                        html.add("<div class='why'>Not batched: {}</div>", why);
                    }
                    html.add("</td>");
                });
    }

    private void coverage() {
        html.add("\n<section id='coverage'><h2>Coverage</h2><div class='card notes'>");
        List<KernelRow> kernel = KernelRow.in(snapshot);
        for (KernelRow row : kernel) {
            html.add(
                    "<p><span class='meter'><i style='width:{}%'></i></span>{}</p>",
                    Html.share((double) row.counted(), (double) row.kernel()), Phrases.kernel(row));
        }
        if (kernel.isEmpty()) {
            html.add("<p>{}</p>", Phrases.NO_KERNEL_TOTALS);
        }
        Phrases.probes(report).forEach(line -> html.add("<p class='dim'>{}</p>", line));
        html.add("<p class='dim'>{}</p></div></section>", Phrases.UNSEEN)
                .add("<footer>Systally {}</footer>", snapshot.version());
    }

    private <T> void table(String heading, String columns, List<T> rows, int most, Consumer<T> cells) {
        if (rows.isEmpty()) {
            return;
        }
        html.add("\n" + heading + "<div class='card'><table><thead><tr>" + columns + "</tr></thead><tbody>");
        for (T row : rows.subList(0, Math.min(most, rows.size()))) {
            html.add("\n<tr>");
            cells.accept(row);
            html.add("</tr>");
        }
        html.add("</tbody></table></div>");
        if (rows.size() > most) {
            html.add("<p class='more'>{}</p>", Phrases.more(rows.size() - most));
        }
        html.add("</section>");
    }
}
