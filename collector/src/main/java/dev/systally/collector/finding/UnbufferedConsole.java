package dev.systally.collector.finding;

import dev.systally.collector.term.Kind;
import java.util.Optional;

/** {@code System.out} or {@code System.err} is written a line at a time, with no logger involved. */
final class UnbufferedConsole implements FindingRule {
    @Override
    public Optional<Finding> examine(Usage usage) {
        return SmallWrites.finding(
                        "unbuffered-console", usage, usage.calls(Kind.CONSOLE).writes(), 0, "logs")
                .map(finding -> finding.fix(fix(usage.target())).build());
    }

    private static String fix(String target) {
        return "The JDK's console streams flush at every print. At start-up, call " + bufferedStream(target, "")
                + ", and flush it before exit. Output then appears late, and is lost if the process is killed.";
    }

    /** The statement that gives a console stream a buffer. The body makes its PrintStream a subclass. */
    static String bufferedStream(String target, String body) {
        boolean err = target.equals("stderr");
        return "`System." + (err ? "setErr" : "setOut")
                + "(new PrintStream(new BufferedOutputStream(new FileOutputStream(FileDescriptor."
                + (err ? "err" : "out") + ")))" + body + ")`";
    }
}
