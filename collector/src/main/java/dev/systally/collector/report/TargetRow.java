package dev.systally.collector.report;

import dev.systally.collector.finding.ClassLoading;
import dev.systally.collector.model.Buckets;
import dev.systally.collector.model.Direction;
import dev.systally.collector.model.Flow;
import dev.systally.collector.model.RouteId;
import dev.systally.collector.model.Snapshot;
import dev.systally.collector.term.Kind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The application's reads from one target, or its writes to it, that succeeded. */
final class TargetRow {
    private final String target;
    private final Kind kind;
    private final Direction direction;
    private long bytes;
    private Buckets sizes = Buckets.CALL_SIZES;

    private TargetRow(String target, Kind kind, Direction direction) {
        this.target = target;
        this.kind = kind;
        this.direction = direction;
    }

    /** Busiest first. */
    static List<TargetRow> in(Snapshot snapshot) {
        Map<List<Object>, TargetRow> rows = new HashMap<>();
        for (Flow flow : snapshot.flows()) {
            Direction direction = flow.direction();
            if (direction == null
                    || flow.sizes().total() == 0
                    || flow.route().equals(RouteId.AGENT)
                    || ClassLoading.is(flow)) {
                continue;
            }
            TargetRow row = rows.computeIfAbsent(
                    List.of(flow.target(), flow.kind(), direction),
                    any -> new TargetRow(flow.target(), flow.kind(), direction));
            row.bytes += flow.bytes();
            row.sizes = row.sizes.plus(flow.sizes());
        }
        List<TargetRow> sorted = new ArrayList<>(rows.values());
        sorted.sort(Comparator.comparingLong(TargetRow::calls)
                .reversed()
                .thenComparing(TargetRow::target)
                .thenComparing(TargetRow::kind)
                .thenComparing(TargetRow::direction));
        return sorted;
    }

    String target() {
        return target;
    }

    /** The target as it is shown, which is never empty. */
    String label() {
        return target.isEmpty() ? "(unnamed)" : target;
    }

    Kind kind() {
        return kind;
    }

    Direction direction() {
        return direction;
    }

    long calls() {
        return sizes.total();
    }

    long bytes() {
        return bytes;
    }

    long meanBytes() {
        return Math.round((double) bytes / Math.max(1, calls()));
    }

    Buckets sizes() {
        return sizes;
    }
}
