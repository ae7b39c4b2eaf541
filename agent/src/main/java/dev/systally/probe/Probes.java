package dev.systally.probe;

import dev.systally.collector.model.ProbeState;
import dev.systally.config.Options;
import dev.systally.runtime.count.SampledSite;
import dev.systally.runtime.hook.Cures;
import dev.systally.runtime.request.Request;
import dev.systally.weave.YieldCalls;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The probes of one run of the agent: puts them in, says how they are, and takes them out again. */
public final class Probes {
    private static final String JDK = "jdk";

    /** Stack sampling, which {@code probes.off} can name like a probe. */
    private static final String SITES = "sites";

    /** The same for {@link YieldCalls}. */
    private static final String YIELDS = "yields";

    private final Instrumentation instrumentation;
    private final List<ProbeRun> runs = new ArrayList<>();
    private final List<String> off = new ArrayList<>();
    private final Transformer transformer;
    private final FaultLog faults;

    /** The messages may come from any thread, and from inside a transformer. */
    public Probes(Instrumentation instrumentation, Options options, Consumer<String> messages) {
        this.instrumentation = instrumentation;
        faults = new FaultLog(messages);
        Members.instrumentation = instrumentation;
        List<String> names = new ArrayList<>();
        for (Listing listing : Registry.listings(options)) {
            names.add(listing.name);
            if (!options.probesOff().contains(listing.name)) {
                runs.add(new ProbeRun(listing, options, messages));
            }
        }
        transformer = new Transformer(runs);
        names.add(SITES);
        names.add(YIELDS);
        for (String name : options.probesOff()) {
            if (!names.contains(name)) {
                messages.accept("probes.off=" + name + " names no probe. They are " + String.join(", ", names) + ".");
            } else if (!off.contains(name)) {
                off.add(name);
            }
        }
    }

    /** Rewrites the classes that are loaded and those that will be, and checks that the hooks fire. */
    public void install(String jar) throws IOException {
        SampledSite.isOn = !off.contains(SITES);
        Request.expected = false;
        // A class that first loads inside the transformer is not offered to it, or is circular. So rehearse first.
        Consumer<String> debug = transformer.debug;
        transformer.debug = null;
        transformer.transform(null, null, "java/io/Rehearsal", null, null, SelfTest.classFile());
        YieldCalls.redirect(SelfTest.classFile());
        transformer.countsYields = !off.contains(YIELDS) && !off.contains(JDK);
        transformer.debug = debug;
        transformer.changed.clear();
        Cures.turnHooks(true);
        instrumentation.addTransformer(transformer, true);
        Set<Class<?>> seen = new HashSet<>();
        boolean more = true;
        for (int round = 0; more && round < 3; round++) {
            more = rewriteLoaded(seen);
        }
        rewriteMissed(true);
        String failure = off.contains(JDK) ? null : SelfTest.run(jar);
        if (failure != null) {
            runs.get(0).fail(failure);
        }
    }

    private boolean rewriteLoaded(Set<Class<?>> seen) {
        List<Class<?>> wanted = new ArrayList<>();
        for (Class<?> loaded : instrumentation.getAllLoadedClasses()) {
            if (!loaded.isArray() && seen.add(loaded)) {
                if (!wanting(loaded).isEmpty() && instrumentation.isModifiableClass(loaded)) {
                    wanted.add(loaded);
                }
            }
        }
        retransform(wanted);
        return !wanted.isEmpty();
    }

    /** Rewrites the classes that implement a tapped interface, and loaded before it did. */
    public void catchUp() {
        rewriteMissed(false);
    }

    private void rewriteMissed(boolean anyClass) {
        Interfaces interfaces = transformer.interfaces;
        if (interfaces != null) {
            retransform(interfaces.missed(instrumentation, anyClass));
        }
    }

    private List<Triggers.Match> wanting(Class<?> loaded) {
        return transformer.wanting(loaded.getClassLoader(), loaded.getName().replace('.', '/'), null);
    }

    /** One refusal cancels a whole batch, so the classes are then tried one by one. */
    private void retransform(List<Class<?>> classes) {
        try {
            if (!classes.isEmpty()) {
                instrumentation.retransformClasses(classes.toArray(new Class<?>[0]));
            }
        } catch (UnmodifiableClassException | RuntimeException | LinkageError | InternalError e) {
            for (Class<?> one : classes) {
                if (classes.size() > 1) {
                    retransform(List.of(one));
                } else if (!String.valueOf(e.getMessage()).endsWith("invalid class")) {
                    // An invalid class never runs: its initialiser failed, as Netty's does with no epoll library.
                    for (Triggers.Match match : wanting(one)) {
                        match.run.fail("the JVM refused to change " + one.getName() + ": " + e);
                    }
                }
            }
        }
    }

    /** At exit. Only now is it certain that a class which {@code request.methods} names will not load. */
    public void failUnseenMethods() {
        for (ProbeRun run : runs) {
            int hash = run.listing.name.indexOf('#');
            if (hash > 0 && !run.hasLoaded()) {
                run.fail("the application never loaded a class " + run.listing.name.substring(0, hash)
                        + ". Check its name and package in request.methods");
            }
        }
    }

    /** Whether every native call is being hooked. Batching is safe only then. */
    public boolean seesEveryCall() {
        return !off.contains(JDK) && runs.get(0).status().state() != ProbeState.FAILED;
    }

    /** Turns the hooks off and restores the original classes. */
    public void uninstall() {
        Cures.turnHooks(false);
        for (ProbeRun run : runs) {
            run.stop();
        }
        instrumentation.removeTransformer(transformer);
        List<Class<?>> changed = new ArrayList<>();
        for (Class<?> loaded : instrumentation.getAllLoadedClasses()) {
            if (transformer.changed.contains(loaded.getName().replace('.', '/'))) {
                changed.add(loaded);
            }
        }
        retransform(changed);
    }

    /** Says where the lines of the {@code debug} option go; null turns it off. */
    public void debugTo(@Nullable Consumer<String> lines) {
        transformer.debug = lines;
        faults.debug = lines;
    }

    /** Tells of what hooks and probes have thrown on the application's threads. */
    public synchronized void readFaults() {
        faults.read();
        for (ProbeRun run : runs) {
            run.readFaults(faults);
        }
    }

    /** How many of those have been read. */
    public long faultCount() {
        return faults.total();
    }

    /** How each probe is. */
    public synchronized List<dev.systally.collector.model.ProbeStatus> status() {
        readFaults();
        List<dev.systally.collector.model.ProbeStatus> all = new ArrayList<>();
        for (ProbeRun run : runs) {
            dev.systally.collector.model.ProbeStatus probe = run.status();
            boolean faulted = probe.name().equals(JDK) && probe.detail().isEmpty();
            all.add(faulted ? new dev.systally.collector.model.ProbeStatus(JDK, probe.state(), faults.first()) : probe);
        }
        if (!off.contains(SITES)) {
            all.add(new dev.systally.collector.model.ProbeStatus(SITES, ProbeState.ACTIVE, ""));
        }
        for (String name : off) {
            all.add(new dev.systally.collector.model.ProbeStatus(name, ProbeState.OFF, ""));
        }
        return all;
    }
}
