package dev.systally.probe;

import dev.systally.collector.model.ProbeState;
import dev.systally.collector.model.ProbeStatus;
import dev.systally.config.Options;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** A probe of the JDK's classes that goes in after the start, apart from the {@link Probes}, so that main need not wait. */
public final class LateProbe {
    private final Instrumentation instrumentation;
    private final ProbeRun run;
    private final Transformer transformer;
    private final FaultLog faults;
    private final List<Class<?>> classes = new ArrayList<>();

    private LateProbe(Instrumentation instrumentation, Listing listing, Options options, Consumer<String> messages) {
        this.instrumentation = instrumentation;
        run = new ProbeRun(listing, options, messages);
        transformer = new Transformer(List.of(run));
        faults = new FaultLog(messages);
    }

    /** The one that {@code count=all} needs. */
    public static LateProbe ofTallies(Instrumentation instrumentation, Options options, Consumer<String> messages) {
        Listing listing = new Listing(
                "libc-threads",
                "tally.TallyProbe",
                "java/lang/Thread;",
                "java/lang/VirtualThread;",
                "java/util/concurrent/ForkJoinPool;",
                "java/util/concurrent/locks/LockSupport;");
        return new LateProbe(instrumentation, listing, options, messages);
    }

    public void install() {
        // This loads the probe, outside the transformer.
        findLoaded();
        instrumentation.addTransformer(transformer, true);
        findLoaded();
        retransform();
    }

    public void uninstall() {
        run.stop();
        if (instrumentation.removeTransformer(transformer)) {
            findLoaded();
            retransform();
        }
    }

    private void findLoaded() {
        classes.clear();
        for (Class<?> loaded : instrumentation.getInitiatedClasses(null)) {
            if (!transformer
                    .wanting(null, loaded.getName().replace('.', '/'), null)
                    .isEmpty()) {
                classes.add(loaded);
            }
        }
    }

    private void retransform() {
        try {
            instrumentation.retransformClasses(classes.toArray(new Class<?>[0]));
        } catch (UnmodifiableClassException | RuntimeException | LinkageError | InternalError e) {
            run.fail("the JVM refused to change its classes: " + e);
        }
    }

    /** Empty unless it has failed: it is a part of something that has its own state. */
    public List<ProbeStatus> failure() {
        run.readFaults(faults);
        ProbeStatus status = run.status();
        return status.state() == ProbeState.FAILED ? List.of(status) : List.of();
    }
}
