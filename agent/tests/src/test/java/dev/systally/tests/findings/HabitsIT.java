package dev.systally.tests.findings;

import static org.assertj.core.api.Assertions.withinPercentage;

import dev.systally.tests.findings.Report.Finding;
import dev.systally.tests.fixture.EachJdk;
import dev.systally.tests.fixture.Jdk;
import dev.systally.tests.fixture.Jvm;
import dev.systally.tests.fixture.LongForm;
import dev.systally.tests.fixture.Running;
import java.io.IOException;
import java.util.List;
import org.assertj.core.api.SoftAssertions;

/** Runs every habit that the shop lacks three times: as it is, with its fix, and under batching. */
@LongForm
class HabitsIT {
    private static final String DATAGRAMS = System.getProperty("os.arch").equals("amd64") ? "datagrams" : "";

    private static final List<Habit> HABITS = List.of(
            new Habit("Habits#writeRows", "small-file-writes", "out.flush(); // row", "BufferedOutputStream", "files"),
            new Habit("Habits#readBytes", "small-reads", "in.read() >= 0", "BufferedInputStream", "reads"),
            new Habit("Habits#appendLine", "reopen-per-request", "out = new FileOutputStream(", "keep the stream", ""),
            new Habit("Habits#copyFile", "copy-through-user-space", "in.read(piece", "transferTo", ""),
            new Habit("Habits#sendFields", "small-socket-writes", "\"field,\"", "with one call", "sockets"),
            new Habit("Habits#sendLingering", "small-socket-writes", "", "with one call", ""),
            new Habit("Habits#askOneByOne", "chatty-round-trips", "\"get\\n\"", "", ""),
            new Habit("Habits#spinOnSelector", "busy-polling", "selectNow()", "select()", ""),
            new Habit("Habits#spinOnAvailable", "busy-polling", ".available()", "blocking read", ""),
            new Habit("FileHabits#readSynced", "small-reads", "in.read() == 0", "BufferedInputStream", ""),
            new Habit("FileHabits#sizeBeforeAppend", "repeated-file-queries", "store.size()", "in a field", ""),
            new Habit("FileHabits#askPosition", "repeated-file-queries", "getFilePointer()", "in a field", "reads"),
            new Habit("FileHabits#seekFar", "small-random-access", "index.seek(", "need no seek", "reads"),
            new Habit("FileHabits#seekNear", "small-random-access", "", "that block", "reads"),
            new Habit("FileHabits#seekAndWrite", "small-random-access", "slots.seek(", "that block", "files"),
            new Habit("FileHabits#appendDurably", "fsync-per-record", "ledger.write(", "`rwd`", ""),
            new Habit("FileHabits#keepJournal", "small-random-access", "journal.seek(", "need no seek", ""),
            new Habit("FileHabits#scratchFile", "temp-file-per-request", "", "in memory", ""),
            new Habit("FileHabits#drawTokens", "repeated-kernel-reads", "random.nextBytes(", "DRBG", ""),
            new Habit("FileHabits#readLoad", "repeated-kernel-reads", "FIXED ? load", "on a timer", ""),
            new Habit("FileHabits#findIcons", "stat-storm", "icons.get(i", "keep the answer", ""),
            new Habit("FileHabits#checkForChanges", "stat-storm", "rules.lastModified()", "keep the answer", ""),
            new Habit("StartHabits#startThreads", "thread-per-request", "worker.start()", "one executor", ""),
            new Habit("StartHabits#runChild", "process-per-request", "new ProcessBuilder(", "in the JVM", ""),
            new Habit("StartHabits#connectEachTime", "connection-per-request", "FIXED ? kept", "use it again", ""),
            new Habit("StartHabits#sendCounters", "small-datagrams", "metrics.write(", "Join", DATAGRAMS),
            new Habit("StartHabits#spinOnYield", "yield-spinning", "Thread.yield()", "Future.get", ""),
            new Habit("LibraryHabits#encodeImage", "temp-file-per-request", "\"png\"", "setUseCache(false)", ""),
            new Habit(
                    "LibraryHabits#decodeImage",
                    "small-random-access",
                    "ImageIO.read(new",
                    "setUseCache(false)",
                    "reads"),
            new Habit("LibraryHabits#writeJar", "small-file-writes", "", "zip or gzip", "files"),
            new Habit("LibraryHabits#gunzip", "small-reads", "", "BufferedInputStream", "reads"),
            new Habit("LibraryHabits#readEntries", "small-random-access", "", "ZipInputStream", "reads"),
            new Habit("LibraryHabits#findParser", "repeated-jar-reads", "// each time", "XML factory", ""));

    /**
     * One request and its finding.
     *
     * @param code on the line at fault; empty where several lines share the blame
     * @param mode of batching that the finding offers, if any
     */
    record Habit(String route, String finding, String code, String advice, String mode) {}

    @EachJdk
    void eachRaisesItsFindingAndBothRemediesSaveWhatWasPromised(Jdk jdk) throws IOException {
        Report before;
        Report fixed;
        try (Running one = start(jdk, false, "off");
                Running other = start(jdk, true, "off")) {
            before = Report.of(one.finish().succeeded());
            fixed = Report.of(other.finish().succeeded());
        }
        Report batched;
        try (Running run = start(jdk, false, "all+datagrams")) {
            batched = Report.of(run.finish().succeeded());
        }
        SoftAssertions softly = new SoftAssertions();
        for (Habit habit : HABITS) {
            check(softly, habit, before);
            checkSaving(softly, habit.route(), "the fix", before, fixed);
            if (!habit.mode().isEmpty()) {
                checkSaving(softly, habit.route(), "batching", before, batched);
            }
        }
        softly.assertThat(before.on("FileHabits#findIcons"))
                .allMatch(each -> each.evidence().endsWith("common.svg."));
        softly.assertThat(before.findings()).noneMatch(each -> each.route().startsWith("Innocents#"));
        softly.assertThat(fixed.findings())
                .filteredOn(each -> each.requests() > 0)
                .isEmpty();
        softly.assertAll();
    }

    private static void check(SoftAssertions softly, Habit habit, Report report) throws IOException {
        List<Finding> found = report.on(habit.route());
        softly.assertThat(found).as(habit.route()).extracting(Finding::finding).containsExactly(habit.finding());
        String[] names = habit.route().split("#");
        for (Finding finding : found) {
            softly.assertThat(finding.site())
                    .contains(names[0] + "." + names[1] + "(")
                    .endsWith(habit.code().isEmpty() ? ")" : Report.lineOf("findings", names[0], habit.code()));
            softly.assertThat(finding.fix()).as(habit.route()).contains(habit.advice());
            softly.assertThat(finding.batchOption())
                    .as(habit.route())
                    .isEqualTo(habit.mode().isEmpty() ? "" : "batch=" + habit.mode());
        }
    }

    private static void checkSaving(SoftAssertions softly, String route, String remedy, Report before, Report after) {
        double saved =
                before.route(route).syscallsPerRequest() - after.route(route).syscallsPerRequest();
        System.out.printf("%-32s %-9s saved %7.1f of %7.1f%n", route, remedy, saved, before.promisedOn(route));
        softly.assertThat(saved)
                .as("%s on %s", remedy, route)
                .isCloseTo(before.promisedOn(route), withinPercentage(25));
    }

    private static Running start(Jdk jdk, boolean fixed, String batch) {
        return Jvm.main(Rounds.class)
                .on(jdk)
                .agentExactly(
                        "port=off," + Report.AT_EXIT + ",batch=" + batch + ",request.methods=" + Rounds.requests())
                .property("fixed", fixed)
                .property("paced", !fixed && batch.equals("off"))
                .start();
    }
}
