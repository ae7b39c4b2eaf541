package dev.systally.tests.libc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.systally.tests.fixture.Await;
import dev.systally.tests.fixture.Jvm;
import dev.systally.tests.fixture.Running;
import dev.systally.tests.fixture.Strace;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** strace's count of every syscall between two reports. */
final class Witness {
    private static final double MOST_ERROR = 0.005;
    private static final Pattern CALL = Pattern.compile("\\d+ +(\\d+)\\.(\\d{3})\\d* (\\w+)\\(.*");

    private Witness() {}

    static Jvm watch(Jvm command) {
        return command.under("strace", "-f", "-qq", "-ttt", "-e", "raw=all", "-e", "signal=none", "-o", "every-call");
    }

    /** Both the kernel's own names and the ledger's flows must add up to what strace saw. */
    static void assertAgrees(Running jvm, Counts first, Counts last) throws IOException {
        // strace buffers its lines.
        Await.until("strace to write the end", () -> {
            Counts.of(jvm.agentUrl());
            return !between(jvm, last.endMillis() + 1, Long.MAX_VALUE).isEmpty();
        });
        Map<String, Long> exact = between(jvm, first.endMillis(), last.endMillis());
        Map<String, Long> folded = new TreeMap<>();
        exact.forEach((name, calls) -> folded.merge(labelOf(name), calls, Long::sum));

        assertClose("by the kernel's names", exact, first.byKernelName(), last.byKernelName());
        assertClose("in the flows", folded, first.calls(any -> true), last.calls(any -> true));
    }

    private static String labelOf(String name) {
        return name.equals("clone3") ? "clone" : new Strace.Call(0, name, "", -1, "", 0, "").syscall();
    }

    private static void assertClose(String how, Map<String, Long> truth, Map<String, Long> from, Map<String, Long> to) {
        Map<String, Long> errors = new TreeMap<>(to);
        for (Map<String, Long> less : List.of(from, truth)) {
            less.forEach((name, calls) -> errors.merge(name, -calls, Long::sum));
        }
        errors.values().removeIf(error -> error == 0);
        long all = truth.values().stream().mapToLong(Long::longValue).sum();
        long wrong = errors.values().stream().mapToLong(Math::abs).sum();
        String result = "Errors " + how + ": " + wrong + " in " + all + " calls " + errors;
        System.out.println(result);

        assertThat(all).isGreaterThan(10_000);
        assertThat((double) wrong / all).as(result).isLessThanOrEqualTo(MOST_ERROR);
    }

    private static Map<String, Long> between(Running jvm, long fromMillis, long toMillis) throws IOException {
        Map<String, Long> calls = new TreeMap<>();
        for (String line : Files.readAllLines(jvm.folder().resolve("every-call"))) {
            Matcher call = CALL.matcher(line);
            long millis = call.matches() ? Long.parseLong(call.group(1) + call.group(2)) : -1;
            if (millis >= fromMillis && millis < toMillis) {
                calls.merge(call.group(3), 1L, Long::sum);
            }
        }
        return calls;
    }
}
