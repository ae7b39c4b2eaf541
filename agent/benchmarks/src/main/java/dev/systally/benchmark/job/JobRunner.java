package dev.systally.benchmark.job;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Scanner;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.apache.commons.io.FileUtils;

/** Runs the {@link Workload} that its argument names. It prints 0 when it is ready, and answers {@code run} with 0, and {@code check} with a checksum. */
public final class JobRunner {
    /** Paths that are looked up just before and after a run, for strace to see. */
    public static final String START = "/job-starts";

    public static final String END = "/job-ends";

    private JobRunner() {}

    public static void main(String[] args) throws Exception {
        Path data = Path.of("data").toAbsolutePath();
        Job.Folders folders = new Job.Folders(
                Files.createDirectories(data.resolve("input")),
                Files.createDirectories(data.resolve("output")),
                Files.createDirectories(data.resolve("scratch")));
        // JGit and PDFBox keep settings and caches there.
        System.setProperty(
                "user.home",
                Files.createDirectories(data.resolveSibling("home")).toString());
        Job job = Workload.valueOf(args[0]).newJob();
        job.prepare(folders);
        FileUtils.cleanDirectory(folders.scratch().toFile());
        System.out.println(0);
        long found = 0;
        Scanner orders = new Scanner(System.in, US_ASCII);
        while (orders.hasNext()) {
            if (orders.next().equals("run")) {
                mark(START);
                found = job.run(folders);
                mark(END);
                System.out.println(0);
            } else {
                long checksum = checksum(found + job.inspect(folders), folders.output());
                FileUtils.cleanDirectory(folders.output().toFile());
                FileUtils.cleanDirectory(folders.scratch().toFile());
                System.out.println(checksum);
            }
        }
    }

    private static void mark(String path) {
        if (new File(path).exists()) {
            throw new IllegalStateException(path + " is meant not to exist");
        }
    }

    static long checksum(long found, Path folder) throws IOException {
        CRC32 sum = new CRC32();
        sum.update(Long.toString(found).getBytes(US_ASCII));
        List<Path> files;
        try (Stream<Path> all = Files.walk(folder)) {
            files = all.filter(Files::isRegularFile).sorted().toList();
        }
        for (Path file : files) {
            sum.update(folder.relativize(file).toString().getBytes(US_ASCII));
            sum.update(Files.readAllBytes(file));
        }
        return sum.getValue();
    }
}
