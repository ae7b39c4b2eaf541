package dev.systally.install;

import dev.systally.collector.model.Snapshot;
import dev.systally.collector.report.Format;
import dev.systally.collector.report.Report;
import dev.systally.control.RunFolder;
import dev.systally.control.RunFolder.JvmFiles;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** In a JVM that {@code run} started: leaves its report for the command, however the JVM ends. */
final class RunRecorder implements Runnable {
    private static final long LOOK_MILLIS = 250;

    // A killed JVM leaves only its last checkpoint. They come as often as they can for a fiftieth of one core.
    private static final long SHORTEST_PAUSE_NANOS = TimeUnit.SECONDS.toNanos(2);
    private static final long LONGEST_PAUSE_NANOS = TimeUnit.SECONDS.toNanos(10);
    private static final int PAUSE_PER_COST = 50;

    private static final long HALT_SECONDS = 5;

    private final RunFolder folder;
    private final JvmFiles files;
    private final String options;
    private final FileOutputStream notes;
    private final Ticker ticker = new Ticker(this, LOOK_MILLIS);
    private volatile @Nullable Agent agent;
    private long due = System.nanoTime() + SHORTEST_PAUSE_NANOS;

    RunRecorder(RunFolder folder) throws IOException {
        this.folder = folder;
        try (InputStream in = new FileInputStream(folder.options())) {
            options = new String(in.readAllBytes(), StandardCharsets.UTF_8);
        }
        files = folder.filesOf(
                System.currentTimeMillis(), ProcessHandle.current().pid());
        notes = new FileOutputStream(files.notes(), true);
        notes.write((application() + "\n").getBytes(StandardCharsets.UTF_8));
        ticker.start();
    }

    /** The main class or jar, without the arguments, which may hold secrets. */
    private static String application() {
        String command = System.getProperty("sun.java.command", "");
        String jar = System.getProperty("java.class.path", "");
        boolean isJar = !jar.isEmpty() && (command + " ").startsWith(jar + " ");
        return isJar ? jar : command.split(" ", 2)[0];
    }

    /** The options that were given to {@code run}. */
    String options() {
        return options;
    }

    /** Takes problems, for {@code run} to print beside the report. */
    FileOutputStream notes() {
        return notes;
    }

    /** Null while nothing is counted. */
    void follow(@Nullable Agent counting) {
        agent = counting;
    }

    /** A look. */
    @Override
    public void run() {
        long start = System.nanoTime();
        if (folder.isOver()) {
            leave();
        } else if (start - due > 0) {
            save(files.checkpoint(), false);
            long now = System.nanoTime();
            due = now + Math.max(SHORTEST_PAUSE_NANOS, Math.min(LONGEST_PAUSE_NANOS, (now - start) * PAUSE_PER_COST));
        }
    }

    /** The command has ended, and this JVM goes on. */
    private void leave() {
        save(files.checkpoint(), false);
        agent = null;
        Messages.STDERR.divertProblems(null);
        try {
            files.left().createNewFile();
        } catch (IOException e) {
            // The folder is gone, so nobody waits.
        }
        ticker.stop();
    }

    /** At an exit or a detach. */
    synchronized void finish() {
        save(files.report(), true);
        agent = null;
    }

    /** The halting thread may hold any lock, so another one writes, and is not waited for long. */
    void halting() {
        if (agent != null) {
            Thread writer = new AgentThreads("halt").newThread(this::finish);
            writer.start();
            AgentThreads.await(writer, HALT_SECONDS);
        }
    }

    private synchronized void save(File file, boolean last) {
        Agent counting = agent;
        if (counting == null) {
            return;
        }
        try {
            Snapshot snapshot = counting.snapshot(last);
            try (OutputStream out = new FileOutputStream(files.draft())) {
                out.write(Format.JSON.render(Report.of(snapshot)).getBytes(StandardCharsets.UTF_8));
            }
            if (!files.draft().renameTo(file)) {
                throw new IOException("cannot rename " + files.draft());
            }
        } catch (IOException | RuntimeException | LinkageError | OutOfMemoryError e) {
            if (last && !folder.isOver()) {
                Messages.STDERR.accept("the report was not written: " + e);
            }
        }
    }
}
