package dev.systally.install;

import dev.systally.collector.model.BatchTarget;
import dev.systally.config.Options;
import dev.systally.runtime.cure.BatchCounts;
import dev.systally.runtime.cure.FileKernel;
import dev.systally.runtime.cure.FileSystems;
import dev.systally.runtime.cure.write.SpoolFormat;
import dev.systally.runtime.cure.write.SpoolSlot;
import dev.systally.runtime.cure.write.WriteCure;
import dev.systally.runtime.cure.write.WriteSettings;
import dev.systally.runtime.hook.Cures;
import dev.systally.runtime.jvm.Platform;
import dev.systally.spool.Recovery;
import dev.systally.spool.RefusedException;
import dev.systally.spool.SpoolFile;
import dev.systally.spool.SpoolFolder;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Starts and stops the batching of logs and files, and its spool. */
final class FileBatcher implements Batcher {
    /** With a large {@code batch.size} there are fewer slots. A write that finds none free goes straight through. */
    private static final int MOST_HELD_BYTES = 32 << 20;

    /** The last run, while it may hold bytes. It outlives a stop for as long as a file refuses them. */
    private static volatile @Nullable Run last;

    private final int slot;

    FileBatcher(int slot) {
        this.slot = slot;
        BatchCounts.reset(BatchCounts.LOGS);
        BatchCounts.reset(BatchCounts.FILES);
    }

    @Override
    public boolean start(Options options) throws IOException, ClassNotFoundException {
        if (PlainBatcher.kernelFor(options) == null) {
            return refuse("they need Linux on a little-endian processor.");
        }
        if (!finishLast()) {
            return refuse("bytes from before are still waiting to be written. Try again when they have been.");
        }
        int slots = Math.min(SpoolFormat.MAX_SLOTS, MOST_HELD_BYTES / options.batchSize());
        SpoolFile spool = null;
        if (!options.spoolOff()) {
            spool = openSpool(options, slots);
            if (spool == null) {
                return false;
            }
        }
        Run run = new Run(slot, options, slots, spool);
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
            if (!FileSystems.isLocal(type)) {
                throw new IOException("its file system, " + type + ", is not one that is known to be safe");
            }
            return SpoolFile.create(folder, slots, SpoolSlot.bytesFor(options.batchSize()));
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

    @Override
    public boolean isEmpty() {
        Run run = last;
        return run == null || run.tidy();
    }

    private static boolean finishLast() {
        Run run = last;
        if (run != null && !run.finish(Long.MAX_VALUE)) {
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
            run.tidy();
        }
        List<BatchTarget> targets = new ArrayList<>(BatchTargets.read(BatchCounts.LOGS));
        targets.addAll(BatchTargets.read(BatchCounts.FILES));
        return targets;
    }

    /** From a start to the stop that a command, the first shutdown hook or a halt brings, whichever comes first. */
    private static final class Run implements Runnable {
        /** A halt is the application's last resort. Like a kill, it leaves what is slower than this to recovery. */
        private static final long HALT_PATIENCE_NANOS = 5_000_000_000L;

        private final @Nullable SpoolFile spool;
        private final long memory;
        private final WriteCure cure;
        private final Thread shutdownHook = new AgentThreads("exit").newThread(this);
        private boolean released;

        Run(int slot, Options options, int slots, @Nullable SpoolFile spool) throws IOException {
            this.spool = spool;
            this.memory = spool == null
                    ? Platform.get().allocate((long) slots * SpoolSlot.bytesFor(options.batchSize()))
                    : Platform.get().address(spool.slots());
            WriteSettings settings = BatchOptions.fill(new WriteSettings(options.batchTargets()), options);
            settings.address = memory;
            settings.slots = slots;
            settings.spooled = spool != null;
            if (spool != null
                    && FileSystems.copiesOnWrite(
                            SpoolFolder.named(options.spoolDir()).fileSystem())) {
                settings.spoolThatNeedsSpace = spool.path().toFile();
            }
            this.cure = new WriteCure(slot, settings, FileKernel.real(), new Runnable() {
                @Override
                public void run() {
                    finish(HALT_PATIENCE_NANOS);
                }
            });
        }

        boolean start() {
            try {
                Runtime.getRuntime().addShutdownHook(shutdownHook);
            } catch (IllegalStateException e) {
                finish(0);
                return refuse("the JVM is exiting.");
            }
            Cures.add(cure);
            return true;
        }

        @Override
        public void run() {
            finish(Long.MAX_VALUE);
        }

        /** Returns whether nothing is held any more. Until then the barriers stay up, and the spool stays. */
        boolean finish(long patienceNanos) {
            cure.stop(patienceNanos);
            return tidy();
        }

        /** Tells the news, and lets go of the spool once a stopped cure is empty. Returns whether it has. */
        boolean tidy() {
            say(cure.takeNews());
            synchronized (this) {
                if (!released && cure.isStopped() && cure.isEmpty()) {
                    released = true;
                    release();
                }
                return released;
            }
        }

        private void release() {
            cure.close();
            try {
                if (spool == null) {
                    Platform.get().free(memory);
                } else if (!cure.keepsBytes()) {
                    spool.delete();
                }
            } catch (IOException e) {
                say(List.of("the spool is empty, but could not be removed: " + RefusedException.explain(e)));
            }
            Cures.remove(cure);
            try {
                Runtime.getRuntime().removeShutdownHook(shutdownHook);
            } catch (IllegalStateException | SecurityException exiting) {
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
