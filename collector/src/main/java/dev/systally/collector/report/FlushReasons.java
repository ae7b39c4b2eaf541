package dev.systally.collector.report;

import java.util.Map;

/** Each reason for which batching makes a syscall, in plain words. The text and the page both read this table. */
public final class FlushReasons {
    /** Stands beside the reasons for the calls that went straight to the kernel. */
    static final String NOT_HELD = "not held";

    private static final Map<String, String> MEANINGS = Map.ofEntries(
            Map.entry("full", "The next write did not fit in the batch, or the bytes read ahead were used up."),
            Map.entry("timer", "The bytes had waited as long as the delay allows."),
            Map.entry("close", "The application closed the file or socket."),
            Map.entry("read", "The application read, or waited for an answer."),
            Map.entry(
                    "observe", "The application opened, sized or moved a file, and might have seen the bytes missing."),
            Map.entry("order", "A write that is not held had to come after these bytes."),
            Map.entry("sync", "The application synced or locked a file."),
            Map.entry("process", "The application started a child process."),
            Map.entry("acknowledge", "A reply or other output was about to say that these bytes were written."),
            Map.entry("error", "An error was logged, so the log was brought up to date."),
            Map.entry("request", "The request ended."),
            Map.entry("seek", "A read lay away from the bytes that had been read ahead."),
            Map.entry("stale", "The bytes read ahead were dropped, since other input came or the delay ran out."),
            Map.entry("stop", "Batching was changed or turned off, or the JVM was exiting."),
            Map.entry(NOT_HELD, "Passed straight on: too large, or at a time when holding would not have paid."));

    private FlushReasons() {}

    /** Empty for a reason that this release does not know. */
    public static String meaning(String reason) {
        return MEANINGS.getOrDefault(reason, "");
    }
}
