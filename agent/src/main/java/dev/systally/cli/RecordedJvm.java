package dev.systally.cli;

import dev.systally.collector.report.BadInputException;
import dev.systally.collector.report.JsonReader;
import dev.systally.collector.report.Report;
import dev.systally.control.RunFolder;
import dev.systally.control.RunFolder.JvmFiles;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one JVM of a {@code run} has left. */
final class RecordedJvm {
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(10);
    private static final long LOOK_MILLIS = 20;

    private final long pid;
    private final List<String> notes = new ArrayList<>();
    private String application = "";
    private @Nullable Report report;

    private RecordedJvm(JvmFiles files) {
        pid = files.pid();
        try {
            new String(Files.readAllBytes(files.notes().toPath()), StandardCharsets.UTF_8)
                    .lines()
                    .forEach(notes::add);
            application = notes.isEmpty() ? "" : new File(notes.remove(0)).getName();
            notes.replaceAll(note -> note.replaceFirst("^\\[systally] ", ""));
            readReport(files);
        } catch (IOException | BadInputException e) {
            notes.add("its report cannot be read: " + e.getMessage());
        }
    }

    /** Says that the command has ended, and gives the JVMs that it left running a moment to answer. */
    static List<RecordedJvm> collect(RunFolder folder) throws InterruptedException {
        try {
            folder.ended().createNewFile();
        } catch (IOException e) {
            // The command has emptied the temporary folder or filled its disk. What is there is still worth reading.
        }
        long deadline = System.nanoTime() + LONGEST_WAIT.toNanos();
        List<RecordedJvm> jvms = new ArrayList<>();
        for (JvmFiles files : folder.jvms()) {
            while (!files.report().exists()
                    && !files.left().exists()
                    && isRunning(files.pid())
                    && deadline - System.nanoTime() > 0) {
                Thread.sleep(LOOK_MILLIS);
            }
            jvms.add(new RecordedJvm(files));
        }
        return jvms;
    }

    /** A killed orphan that nobody has reaped, as in many containers, is alive to Java, but has no command. */
    private static boolean isRunning(long pid) {
        return pid > 0
                && ProcessHandle.of(pid)
                        .flatMap(process -> process.info().command())
                        .isPresent();
    }

    private void readReport(JvmFiles files) throws IOException, BadInputException {
        boolean whole = files.report().exists();
        if (whole || files.checkpoint().exists()) {
            try (InputStream in = new FileInputStream(whole ? files.report() : files.checkpoint())) {
                report = JsonReader.read(in);
            }
        }
        if (whole) {
            return;
        }
        if (files.left().exists()) {
            notes.add("it is still running, with the agent. The report covers the time until the command ended.");
        } else if (report != null) {
            notes.add((isRunning(pid) ? "it does not answer" : "it was killed, or crashed")
                    + ". The report lacks its last seconds.");
        } else if (notes.isEmpty()) {
            notes.add(isRunning(pid) ? "it does not answer." : "it was killed, or crashed, before its first report.");
        }
    }

    long pid() {
        return pid;
    }

    /** Such as {@code JVM 4242, shop.jar}. */
    String title() {
        return "JVM " + pid + (application.isEmpty() ? "" : ", " + application);
    }

    /** What went wrong in it, and what the report lacks. */
    List<String> notes() {
        return notes;
    }

    @Nullable
    Report report() {
        return report;
    }
}
