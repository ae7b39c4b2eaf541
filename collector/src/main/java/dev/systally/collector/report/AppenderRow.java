package dev.systally.collector.report;

import dev.systally.collector.model.AppenderId;
import dev.systally.collector.model.AppenderStats;
import dev.systally.collector.model.Direction;
import dev.systally.collector.model.Flow;
import dev.systally.collector.model.Snapshot;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The events of one logging appender, and the writes that they took. */
final class AppenderRow {
    private final AppenderStats appender;
    private long writes;
    private long bytes;

    private AppenderRow(AppenderStats appender) {
        this.appender = appender;
    }

    /** Most writes first. */
    static List<AppenderRow> in(Snapshot snapshot) {
        Map<AppenderId, AppenderRow> rows = new HashMap<>();
        for (AppenderStats appender : snapshot.appenders()) {
            rows.put(appender.id(), new AppenderRow(appender));
        }
        for (Flow flow : snapshot.flows()) {
            AppenderRow row = rows.get(flow.appender());
            if (row != null && flow.direction() == Direction.WRITE) {
                row.writes += flow.calls();
                row.bytes += flow.bytes();
            }
        }
        List<AppenderRow> sorted = new ArrayList<>(rows.values());
        sorted.removeIf(row -> row.writes == 0 && row.appender.events() == 0);
        sorted.sort(Comparator.comparingLong(AppenderRow::writes)
                .reversed()
                .thenComparing(row -> row.appender.id().toString()));
        return sorted;
    }

    AppenderStats appender() {
        return appender;
    }

    long writes() {
        return writes;
    }

    long bytes() {
        return bytes;
    }
}
