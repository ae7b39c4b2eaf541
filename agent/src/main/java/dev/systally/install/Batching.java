package dev.systally.install;

import dev.systally.collector.model.BatchTarget;
import dev.systally.config.BatchMode;
import dev.systally.config.Options;
import dev.systally.probe.jdk.NativeCensus;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns the batchers on and off as the options say. Loads none that is not asked for. */
final class Batching {
    private static volatile boolean stopping;

    private final Part files = new Part(BatchMode.LOGS, BatchMode.FILES);
    private final Part sockets = new Part(BatchMode.SOCKETS);
    private volatile String label = "off";

    private static Batcher create(BatchMode mode) throws IOException, ClassNotFoundException {
        Boot.definePackage("dev/systally/runtime/batch/");
        if (mode == BatchMode.SOCKETS) {
            Boot.definePackage("dev/systally/runtime/batch/socket/");
            Boot.definePackage("sun/nio/ch/SystallySocket");
            return new SocketBatcher();
        }
        Boot.definePackage("dev/systally/runtime/batch/spool/");
        Boot.definePackage("dev/systally/runtime/batch/file/");
        Boot.definePackage("sun/nio/fs/");
        Boot.definePackage("sun/nio/ch/SystallyFiles");
        return new FileBatcher();
    }

    /** Returns whether all that the options ask for is on. */
    boolean start(Options options, boolean seesEveryCall) {
        label = "off";
        if (options.batchModes().isEmpty()) {
            return true;
        }
        if (!seesEveryCall) {
            Messages.STDERR.accept("batching is off: it is safe only while the jdk probe sees every call.");
            return false;
        }
        if (!hasOnlyKnownNatives()) {
            return false;
        }
        List<BatchMode> on = new ArrayList<>(files.start(options));
        on.addAll(sockets.start(options));
        label = BatchMode.labelOf(on);
        return label.equals(options.batchLabel());
    }

    private static boolean hasOnlyKnownNatives() {
        String doubt;
        try {
            List<String> unknown = NativeCensus.unknownNatives();
            if (unknown.isEmpty()) {
                return true;
            }
            doubt = "has natives that this Systally does not know, such as " + unknown.get(0);
        } catch (IOException e) {
            doubt = "cannot be checked: " + e.getMessage();
        }
        Messages.STDERR.accept("batching is off: JDK " + Runtime.version() + " " + doubt + ".");
        return false;
    }

    /** Files first: a held reply may acknowledge what was written to one. */
    void stop() {
        stopping = true;
        try {
            files.stop();
            sockets.stop();
        } finally {
            stopping = false;
        }
    }

    /** Whether a stop is waiting for held bytes to be taken. */
    static boolean isStopping() {
        return stopping;
    }

    /** Stops, and returns whether the hooks can go without a byte being overtaken, or a failure going untold. */
    boolean end() {
        stop();
        boolean empty = files.isEmpty() && sockets.isEmpty();
        if (!empty) {
            label = "off";
        }
        return empty;
    }

    /** What the last start turned on, as the {@code batch} option spells it. */
    String label() {
        return label;
    }

    List<BatchTarget> targets() {
        List<BatchTarget> targets = new ArrayList<>(files.targets());
        targets.addAll(sockets.targets());
        return targets;
    }

    /** A batcher and the modes that it serves. */
    private static final class Part {
        private final List<BatchMode> modes;
        private volatile @Nullable Batcher batcher;
        private boolean started;

        Part(BatchMode... modes) {
            this.modes = List.of(modes);
        }

        /** Returns the modes that are now on. */
        List<BatchMode> start(Options options) {
            List<BatchMode> wanted = new ArrayList<>(modes);
            wanted.retainAll(options.batchModes());
            if (wanted.isEmpty()) {
                return wanted;
            }
            try {
                Batcher made = batcher == null ? create(wanted.get(0)) : batcher;
                batcher = made;
                started = made.start(options);
            } catch (IOException | ClassNotFoundException | RuntimeException | LinkageError e) {
                Messages.STDERR.accept("batch=" + BatchMode.labelOf(wanted) + " could not start, and is off: " + e);
            }
            return started ? wanted : List.of();
        }

        void stop() {
            Batcher made = batcher;
            if (started && made != null) {
                started = false;
                try {
                    made.stop();
                } catch (RuntimeException | LinkageError e) {
                    Messages.STDERR.accept("held bytes may not have been delivered: " + e);
                }
            }
        }

        boolean isEmpty() {
            Batcher made = batcher;
            return made == null || made.isEmpty();
        }

        List<BatchTarget> targets() {
            Batcher made = batcher;
            return made == null ? List.of() : made.targets();
        }
    }
}
