package dev.systally.collector.seccomp;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import dev.systally.collector.finding.Starts;
import dev.systally.collector.model.Flow;
import dev.systally.collector.model.LibcCalls;
import dev.systally.collector.model.Snapshot;
import dev.systally.collector.report.BadInputException;
import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** The syscalls that some runs of an application made, and a profile for Docker and Kubernetes that allows them. */
public final class AllowList {
    /** glibc and the JDK take this for an older kernel, and fall back on an older syscall where there is one. */
    private static final int ENOSYS = 38;

    private final Map<String, Set<String>> namesByLabel;
    private final Set<String> known = new HashSet<>();
    private final Set<String> seen = new TreeSet<>();
    private final Set<String> seenInJava = new TreeSet<>();
    private boolean hasStart;
    private boolean hasUnknown;
    private boolean hasChildren;

    /** Takes the kernel's names under each label of a report. */
    public AllowList(Map<String, Set<String>> namesByLabel) {
        this.namesByLabel = Map.copyOf(namesByLabel);
        namesByLabel.values().forEach(known::addAll);
        known.remove(LibcCalls.UNKNOWN);
    }

    public void add(Snapshot run) throws BadInputException {
        LibcCalls calls = run.libcCalls()
                .orElseThrow(() -> new BadInputException("it did not count every syscall: " + whyNot(run)));
        hasStart |= !calls.late();
        for (String name : calls.byKernelName().keySet()) {
            if (known.contains(name)) {
                seen.add(name);
            } else {
                hasUnknown = true;
            }
        }
        Map<String, Long> byLabel = new HashMap<>();
        for (Flow flow : run.flows()) {
            byLabel.merge(flow.syscall(), flow.calls(), Long::sum);
            hasChildren |= flow.target().equals(Starts.PROCESS);
        }
        hasChildren |= calls.byKernelName().containsKey("execve");
        // The hooks count from the start, and libc only a moment later. What they alone saw could be any of its
        // variants.
        byLabel.forEach((label, counted) -> {
            Set<String> names = namesByLabel.getOrDefault(label, Set.of());
            long inLibc = names.stream()
                    .mapToLong(name -> calls.byKernelName().getOrDefault(name, 0L))
                    .sum();
            if (counted > inLibc) {
                names.stream().filter(known::contains).forEach(seenInJava::add);
            }
        });
    }

    private static String whyNot(Snapshot run) {
        return run.probes().stream()
                .filter(probe -> probe.name().equals(LibcCalls.PROBE))
                .map(probe -> "count=all was asked for, but " + probe.detail())
                .findFirst()
                .orElse("run the application with count=all");
    }

    /** Whether any run was counted from its start, which makes calls that nothing later does. */
    public boolean hasStart() {
        return hasStart;
    }

    public int seenCount() {
        return seen.size();
    }

    /** What a user must know before trusting the list. */
    public List<String> warnings() {
        List<String> warnings = new ArrayList<>();
        if (hasChildren) {
            warnings.add("the application starts other programs. They inherit the filter, and their syscalls were not"
                    + " counted, so try the list without --refuse first.");
        }
        if (hasUnknown) {
            warnings.add("the application made a syscall that this release has no name for, so it is not in the list.");
        }
        return warnings;
    }

    /** Each name is in the first group that has it. A call outside the list is logged, or else refused. */
    public String toJson(boolean refuse) throws IOException {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = new JsonFactory().createGenerator(text)) {
            DefaultIndenter indenter = new DefaultIndenter("  ", "\n");
            json.setPrettyPrinter(new DefaultPrettyPrinter(
                            Separators.createDefaultInstance().withObjectFieldValueSpacing(Separators.Spacing.AFTER))
                    .withObjectIndenter(indenter)
                    .withArrayIndenter(indenter));
            json.writeStartObject();
            json.writeStringField("defaultAction", refuse ? "SCMP_ACT_ERRNO" : "SCMP_ACT_LOG");
            if (refuse) {
                json.writeNumberField("defaultErrnoRet", ENOSYS);
            }
            strings(json, "architectures", List.of("SCMP_ARCH_X86_64"));
            json.writeArrayFieldStart("syscalls");
            Set<String> listed = new HashSet<>();
            group(json, "seen: made by the application while Systally counted", seen, listed);
            for (AddedCalls added : AddedCalls.values()) {
                group(json, "added: " + added.reason, added.names, listed);
            }
            group(json, "added: each form of what Java called before counting in libc was ready", seenInJava, listed);
            json.writeEndArray();
            json.writeEndObject();
        }
        return text + "\n";
    }

    private static void group(JsonGenerator json, String comment, Collection<String> names, Set<String> listed)
            throws IOException {
        Set<String> fresh = new TreeSet<>(names);
        fresh.removeAll(listed);
        if (listed.addAll(fresh)) {
            json.writeStartObject();
            json.writeStringField("comment", comment);
            json.writeStringField("action", "SCMP_ACT_ALLOW");
            strings(json, "names", fresh);
            json.writeEndObject();
        }
    }

    private static void strings(JsonGenerator json, String field, Collection<String> values) throws IOException {
        json.writeArrayFieldStart(field);
        for (String value : values) {
            json.writeString(value);
        }
        json.writeEndArray();
    }
}
