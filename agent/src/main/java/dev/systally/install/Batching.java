package dev.systally.install;

import dev.systally.collector.model.BatchTarget;
import dev.systally.config.BatchMode;
import dev.systally.config.Options;
import dev.systally.probe.jdk.NativeCensus;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns the cures on and off as the options say. Loads none that is not asked for. */
final class Batching {
    private static volatile boolean stopping;

    /** Every cure, in the order in which they see a call. Files come first: a reply may acknowledge a write to one. */
    private final List<ListedCure> cures = List.of(
            new ListedCure("write/", "dev.systally.install.FileBatcher", BatchMode.LOGS, BatchMode.FILES),
            new ListedCure("read/", "dev.systally.runtime.cure.read.ReadCure", BatchMode.READS),
            new ListedCure("", "dev.systally.runtime.cure.PositionCure", BatchMode.FILES, BatchMode.READS),
            new ListedCure("outbound/ socket/", "dev.systally.install.SocketBatcher", BatchMode.SOCKETS),
            new ListedCure("outbound/ datagram/", "dev.systally.install.DatagramBatcher", BatchMode.DATAGRAMS));

    private volatile List<BatchMode> started = List.of();

    /** Returns whether all that the options ask for is on. {@code late} is whether the application is running. */
    boolean start(Options options, boolean seesEveryCall, boolean late) {
        started = List.of();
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
        List<BatchMode> on = new ArrayList<>(options.batchModes());
        for (int slot = 0; slot < cures.size(); slot++) {
            on.removeAll(cures.get(slot).start(slot, options, late));
        }
        started = on;
        return label().equals(options.batchLabel());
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

    void stop() {
        stopping = true;
        try {
            for (ListedCure cure : cures) {
                cure.stop();
            }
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
        for (ListedCure cure : cures) {
            Batcher made = cure.batcher;
            if (made != null && !made.isEmpty()) {
                started = List.of();
                return false;
            }
        }
        return true;
    }

    /** What the last start turned on. */
    List<BatchMode> modes() {
        List<BatchMode> on = new ArrayList<>(started);
        for (ListedCure cure : cures) {
            Batcher made = cure.batcher;
            if (made != null && made.hasFailedToStart()) {
                on.removeAll(cure.modes);
            }
        }
        return on;
    }

    /** The same, as the {@code batch} option spells it. */
    String label() {
        return BatchMode.labelOf(modes());
    }

    List<BatchTarget> targets() {
        List<BatchTarget> targets = new ArrayList<>();
        for (ListedCure cure : cures) {
            Batcher made = cure.batcher;
            if (made != null) {
                targets.addAll(made.targets());
            }
        }
        return targets;
    }

    /** A cure's folders under {@code runtime/cure}, its class or else a {@link Batcher} of its own, and the modes that need it. */
    private static final class ListedCure {
        private final String folders;
        private final String className;
        private final List<BatchMode> modes;
        private volatile @Nullable Batcher batcher;
        private boolean started;

        ListedCure(String folders, String className, BatchMode... modes) {
            this.folders = folders;
            this.className = className;
            this.modes = List.of(modes);
        }

        /** Returns the modes that were asked for and are off, since it could not start. */
        List<BatchMode> start(int slot, Options options, boolean late) {
            List<BatchMode> wanted = new ArrayList<>(modes);
            wanted.retainAll(options.batchModes());
            if (wanted.isEmpty()) {
                return wanted;
            }
            try {
                Batcher made = batcher == null ? load(slot) : batcher;
                batcher = made;
                started = made.start(options);
                if (late) {
                    // The command that asked for it tells the outcome.
                    made.awaitStart();
                }
            } catch (IOException | ReflectiveOperationException | RuntimeException | LinkageError e) {
                Messages.STDERR.accept("batch=" + BatchMode.labelOf(wanted) + " could not start, and is off: " + e);
            }
            return started ? List.of() : wanted;
        }

        private Batcher load(int slot) throws IOException, ReflectiveOperationException {
            BootClasses.definePackage("dev/systally/runtime/cure/");
            for (String folder : folders.split(" ", -1)) {
                BootClasses.definePackage("dev/systally/runtime/cure/" + folder);
            }
            Class<?> type = Class.forName(className);
            return Batcher.class.isAssignableFrom(type)
                    ? (Batcher) type.getDeclaredConstructor(int.class).newInstance(slot)
                    : new PlainBatcher(
                            slot, type, modes.size() == 1 ? modes.get(0).label() : "");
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
    }
}
