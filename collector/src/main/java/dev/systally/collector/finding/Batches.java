package dev.systally.collector.finding;

import dev.systally.collector.model.BatchTarget;
import dev.systally.collector.model.Direction;
import dev.systally.collector.model.Flow;
import dev.systally.collector.model.Snapshot;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The modes of batching that are on, and what they did with each target. */
final class Batches {
    private static final List<String> ALL = List.of("logs", "files", "reads", "sockets");
    private static final List<String> MODES = List.of("logs", "files", "reads", "sockets", "datagrams");

    /** Up to this many writes to a socket go straight out at the start of a run, before any is held. */
    private static final int MOST_WRITES_BEFORE_A_HOLD = 10;

    private final List<String> modes = new ArrayList<>();
    private final Map<String, List<BatchTarget>> byTarget = new HashMap<>();

    Batches(Snapshot snapshot) {
        for (String mode : snapshot.batchMode().split("\\+", -1)) {
            modes.addAll(mode.equals("all") ? ALL : List.of(mode));
        }
        for (BatchTarget batch : snapshot.batches()) {
            byTarget.computeIfAbsent(batch.target(), any -> new ArrayList<>()).add(batch);
        }
    }

    /**
     * Whether the sizes of these calls are batching's doing rather than the application's: most are flushes or fills, or
     * they are the few that start each run on a socket whose other writes are held.
     *
     * @param onTarget every route's calls
     */
    boolean shape(String target, Calls onTarget, Direction direction) {
        long made = 0;
        long heldInRuns = 0;
        for (BatchTarget batch : on(target)) {
            if (batch.direction() == direction) {
                made += batch.totalFlushes();
                heldInRuns +=
                        batch.mode().equals("sockets") || batch.mode().equals("datagrams") ? batch.heldWrites() : 0;
            }
        }
        long direct = onTarget.where(flow -> flow.direction() == direction).sum(Flow::calls) - made;
        return made > 0 && (made > direct || (heldInRuns > direct && direct <= made * MOST_WRITES_BEFORE_A_HOLD));
    }

    /** The mode that took the most calls on the target; empty if none took any. */
    String modeHolding(String target) {
        return on(target).stream()
                .filter(batch -> batch.heldWrites() > 0)
                .max(Comparator.comparingLong(BatchTarget::heldWrites))
                .map(BatchTarget::mode)
                .orElse("");
    }

    /** The option that adds a mode to those in use; empty when it is on already. */
    String optionAdding(String mode) {
        if (modes.contains(mode)) {
            return "";
        }
        List<String> wanted = new ArrayList<>(MODES);
        wanted.removeIf(each -> !each.equals(mode) && !modes.contains(each));
        return "batch=" + String.join("+", wanted).replace(String.join("+", ALL) + "+", "all+");
    }

    /** Empty unless the mode is on and leaves the target alone. */
    String whyNotBatched(String mode, String target) {
        // A mode that is for writes may have taken the target from another: a log is a file too.
        Direction direction = BatchTarget.directionOf(mode);
        return on(target).stream()
                .filter(batch -> modes.contains(mode) && batch.direction() == direction)
                .map(BatchTarget::whyNotBatched)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse("");
    }

    private List<BatchTarget> on(String target) {
        return byTarget.getOrDefault(target, List.of());
    }
}
