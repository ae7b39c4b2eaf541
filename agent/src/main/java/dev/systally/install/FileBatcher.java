package dev.systally.install;

import dev.systally.collector.model.BatchTarget;
import dev.systally.config.BatchMode;
import dev.systally.config.Options;
import dev.systally.runtime.Hooks;
import dev.systally.runtime.Platform;
import dev.systally.runtime.batch.BatchCounts;
import dev.systally.runtime.batch.file.Eligibility;
import dev.systally.runtime.batch.file.FileInterceptor;
import dev.systally.runtime.batch.file.Settings;
import dev.systally.runtime.batch.spool.Slot;
import dev.systally.runtime.batch.spool.SpoolFormat;
import dev.systally.spool.Recovery;
import dev.systally.spool.RefusedException;
import dev.systally.spool.SpoolFile;
import dev.systally.spool.SpoolFolder;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.file.InvalidPathException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Starts and stops the batching of logs and files, and its spool. */
final class FileBatcher implements Batcher {
    private static final int MOST_HELD_BYTES = 32 << 20;

    /** The last run, while it may hold bytes. It outlives a detach, because a blocked flush does. */
    private static volatile @Nullable Run last;

    FileBatcher() {
        BatchCounts.reset(BatchCounts.LOGS);
        BatchCounts.reset(BatchCounts.FILES);
    }

    @Override
    public boolean start(Options options) throws IOException {
        if (!"Linux".equals(System.getProperty("os.name")) || ByteOrder.nativeOrder() != ByteOrder.LITTLE_ENDIAN) {
            return refuse("they need Linux on a little-endian processor.");
        }
        if (!finishLast()) {
            return refuse("bytes from before are still waiting to be written. Try again when they have been.");
        }
        Eligibility.learnWhatIsMappedAndLocked();
        int slots = Math.min(SpoolFormat.MAX_SLOTS, MOST_HELD_BYTES / options.batchSize());
        SpoolFile spool = null;
        if (!options.spoolOff()) {
            spool = openSpool(options, slots);
            if (spool == null) {
                return false;
            }
        }
        Run run = new Run(options, slots, spool);
        last = run;
        return run.start();
    }

    private static @Nullable SpoolFile openSpool(Options options, int slots) {
        String where = options.spoolDir() == null ? System.getProperty("java.io.tmpdir") : options.spoolDir();
        try {
            SpoolFolder folder = SpoolFolder.named(options.spoolDir());
            where = folder.path().toString();
            Recovery recovery = Recovery.run(folder);
            for (String sentence : recovery.delivered()) {
                Messages.STDERR.announce(sentence);
            }
            for (String sentence : recovery.problems()) {
                Messages.STDERR.accept(sentence);
            }
            String type = folder.fileSystem();
            if (!Eligibility.isLocal(type)) {
                throw new IOException("its file system, " + type + ", is not one that is known to be safe");
            }
            return SpoolFile.create(folder, slots, Slot.bytesFor(options.batchSize()));
        } catch (IOException | InvalidPathException | SecurityException | OutOfMemoryError e) {
            refuse("no spool can be made in " + where + ": " + RefusedException.explain(e)
                    + ". Set spool.dir to a private folder, or to off to accept losing held bytes in a crash.");
            return null;
        }
    }

    private static boolean refuse(String why) {
        Messages.STDERR.accept("log and file batching are off: " + why);
        return false;
    }

    @Override
    public void stop() {
        finishLast();
    }

    private static boolean finishLast() {
        Run run = last;
        if (run != null && !run.finish()) {
            return false;
        }
        last = null;
        return true;
    }

    /** Each tick and scrape comes here, on a thread of ours, which makes it the place to tell of a loss. */
    @Override
    public List<BatchTarget> targets() {
        Run run = last;
        if (run != null) {
            Run.say(run.interceptor.takeLosses());
        }
        List<BatchTarget> targets = new ArrayList<>(BatchTargets.read(BatchCounts.LOGS));
        targets.addAll(BatchTargets.read(BatchCounts.FILES));
        return targets;
    }

    /** From a start to the stop that a command, the first shutdown hook or a halt brings, whichever comes first. */
    private static final class Run implements Runnable {
        private final @Nullable SpoolFile spool;
        private final long memory;
        private final FileInterceptor interceptor;
        private final Thread shutdownHook = new AgentThreads("exit").newThread(this);
        private boolean stopped;
        private boolean released;

        Run(Options options, int slots, @Nullable SpoolFile spool) {
            this.spool = spool;
            this.memory = spool == null
                    ? Platform.get().allocate((long) slots * Slot.bytesFor(options.batchSize()))
                    : Platform.get().address(spool.slots());
            Settings settings = new Settings(
                    options.batches(BatchMode.LOGS),
                    options.batches(BatchMode.FILES),
                    options.batchTargets(),
                    options.batchSize(),
                    options.batchDelayNanos());
            this.interceptor = new FileInterceptor(settings, memory, slots, spool != null, this);
        }

        synchronized boolean start() {
            try {
                Runtime.getRuntime().addShutdownHook(shutdownHook);
            } catch (IllegalStateException e) {
                finish();
                return refuse("the JVM is exiting.");
            }
            Hooks.interceptFiles(interceptor);
            return true;
        }

        @Override
        public void run() {
            finish();
        }

        /** Returns whether nothing is held any more. Until then the barriers stay up, and the spool stays. */
        synchronized boolean finish() {
            if (released) {
                return true;
            }
            if (!stopped) {
                stopped = true;
                String rest = spool == null
                        ? "are lost if the JVM exits first."
                        : "stay in " + spool.path() + " for the recover command, if the JVM exits first.";
                say(interceptor.stop(rest));
            }
            if (interceptor.isEmpty()) {
                released = true;
                release();
            }
            return released;
        }

        private void release() {
            try {
                if (spool == null) {
                    Platform.get().free(memory);
                } else {
                    spool.delete();
                }
            } catch (IOException e) {
                say(List.of("the spool is empty, but could not be removed: " + RefusedException.explain(e)));
            }
            Hooks.interceptFiles(null);
            try {
                Runtime.getRuntime().removeShutdownHook(shutdownHook);
            } catch (IllegalStateException exiting) {
                // The hook is running, or has run.
            }
        }

        /** Stderr may be the very pipe that is not being read. */
        private static void say(List<String> sentences) {
            if (!sentences.isEmpty()) {
                Thread speaker = new AgentThreads("message").newThread(() -> sentences.forEach(Messages.STDERR));
                speaker.start();
                AgentThreads.await(speaker, 1);
            }
        }
    }
}
