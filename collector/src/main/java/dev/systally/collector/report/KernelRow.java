package dev.systally.collector.report;

import dev.systally.collector.model.Direction;
import dev.systally.collector.model.Flow;
import dev.systally.collector.model.Snapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The kernel's own total of reads or writes, beside our count of the same syscalls. */
final class KernelRow {
    // What moves syscr and syscw in /proc/PID/io. recv and send move neither, and sendfile moves both.
    private static final Set<String> READS = Set.of("read", "readv", "pread", "sendfile");
    private static final Set<String> WRITES = Set.of("write", "writev", "pwrite", "sendfile");

    private final Direction direction;
    private final long kernel;
    private final long counted;

    private KernelRow(Direction direction, long kernel, Set<String> syscalls, Snapshot snapshot) {
        this.direction = direction;
        this.kernel = kernel;
        counted = snapshot.flows().stream()
                .filter(flow -> syscalls.contains(flow.syscall()))
                .mapToLong(Flow::calls)
                .sum();
    }

    /** Empty where the kernel does not tell. */
    static List<KernelRow> in(Snapshot snapshot) {
        List<KernelRow> rows = new ArrayList<>();
        snapshot.kernelReads().ifPresent(total -> rows.add(new KernelRow(Direction.READ, total, READS, snapshot)));
        snapshot.kernelWrites().ifPresent(total -> rows.add(new KernelRow(Direction.WRITE, total, WRITES, snapshot)));
        return rows;
    }

    Direction direction() {
        return direction;
    }

    long kernel() {
        return kernel;
    }

    long counted() {
        return counted;
    }
}
