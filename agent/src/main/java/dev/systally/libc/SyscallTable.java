package dev.systally.libc;

import dev.systally.runtime.count.Syscall;
import dev.systally.runtime.tally.Blocks;
import dev.systally.runtime.tally.KernelCalls;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** The kernel's syscalls, as syscalls.txt lists them: each has a number, the kernel's name, and our label. */
public final class SyscallTable {
    /** The name and the label of a number that the table lacks. */
    private static final String UNKNOWN = "unknown";

    private final String[] names = new String[Blocks.NUMBERS];
    private final String[] sorts = new String[Blocks.NUMBERS];
    private final String[] labels = new String[Blocks.NUMBERS];

    public SyscallTable() {
        Arrays.fill(names, UNKNOWN);
        Arrays.fill(sorts, "-");
        Arrays.fill(labels, UNKNOWN);
        try (InputStream in = SyscallTable.class.getResourceAsStream("syscalls.txt")) {
            new String(in.readAllBytes(), StandardCharsets.US_ASCII)
                    .lines()
                    .filter(line -> !line.isEmpty() && !line.startsWith("#"))
                    .forEach(line -> add(line.split(" +", -1)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void add(String[] row) {
        int number = Integer.parseInt(row[0]);
        names[number] = row[1];
        sorts[number] = row[2];
        labels[number] = row.length > 3 ? row[3] : row[1];
    }

    /** How the ledger is to count each number. */
    public KernelCalls forLedger() {
        KernelCalls calls = new KernelCalls();
        for (int number = 0; number < names.length; number++) {
            calls.define(
                    number,
                    Syscall.labelled(labels[number]),
                    !sorts[number].equals("-"),
                    sorts[number].equals("sized"));
        }
        return calls;
    }

    /** Counts by number as counts by the kernel's name, without those that are 0. */
    public Map<String, Long> byName(long[] byNumber) {
        Map<String, Long> named = new TreeMap<>();
        for (int number = 0; number < byNumber.length; number++) {
            if (byNumber[number] > 0) {
                named.merge(names[number], byNumber[number], Long::sum);
            }
        }
        return named;
    }

    /** The kernel's names under each label. */
    public Map<String, Set<String>> namesByLabel() {
        Map<String, Set<String>> folded = new TreeMap<>();
        for (int number = 0; number < names.length; number++) {
            folded.computeIfAbsent(labels[number], label -> new TreeSet<>()).add(names[number]);
        }
        return folded;
    }
}
