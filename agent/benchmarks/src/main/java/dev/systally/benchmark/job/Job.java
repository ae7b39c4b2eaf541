package dev.systally.benchmark.job;

import java.nio.file.Path;

/** Work that can be done again and again, with the same result each time. */
interface Job {
    /** Makes the input, once. */
    default void prepare(Folders folders) throws Exception {}

    /** Returns a checksum of whatever it found that is not in its output files. */
    long run(Folders folders) throws Exception;

    /** Returns a checksum of what the last run left in its scratch files. This is not measured. */
    default long inspect(Folders folders) throws Exception {
        return 0;
    }

    /**
     * The last two are empty at the start of each run.
     *
     * @param output for files whose every byte is the same in each run
     * @param scratch for files that hold times or random ids
     */
    record Folders(Path input, Path output, Path scratch) {}
}
