package dev.systally.probe;

import dev.systally.runtime.hook.JarCalls;
import dev.systally.runtime.hook.Privileged;
import dev.systally.runtime.request.ThreadState;
import dev.systally.weave.ClassWeaver;
import dev.systally.weave.GateAlias;
import dev.systally.weave.YieldCalls;
import java.lang.instrument.ClassFileTransformer;
import java.security.CodeSource;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Offers each class to the probes that want it. A class that cannot be rewritten loads as it is. */
final class Transformer implements ClassFileTransformer {
    private final Triggers triggers;
    private final ClassLoader ownLoader = Transformer.class.getClassLoader();

    /** Null until a probe that taps an interface has loaded. */
    volatile @Nullable Interfaces interfaces;

    /** The names of the classes that were changed. */
    final Set<String> changed = ConcurrentHashMap.newKeySet();

    /** Takes the lines of the {@code debug} option. Null while that is off. */
    volatile @Nullable Consumer<String> debug;

    volatile boolean countsYields;

    Transformer(List<ProbeRun> runs) {
        triggers = new Triggers(runs);
    }

    private static boolean isOurBootClass(String name) {
        return name.contains("systally/") || name.contains("ch/Systally") || name.endsWith("fs/SystallyLength");
    }

    /** The probes that may change a class. Without its class file, only the names in a table of natives can tell. */
    List<Triggers.Match> wanting(@Nullable ClassLoader loader, String name, byte @Nullable [] classFile) {
        List<Triggers.Match> wanting = List.of();
        if (loader == ownLoader) {
            return wanting;
        }
        ProbeRun previous = null;
        for (Triggers.Match match : triggers.near(name)) {
            if (match.run == previous || !match.covers(name) || (loader == null && isOurBootClass(name))) {
                continue;
            }
            previous = match.run;
            Probe probe = match.run.probe(loader, match.shading, name);
            if (probe != null && !probe.interfaceMethods.isEmpty()) {
                share(new Interfaces()).seek(match, probe);
            }
            if (probe != null && wants(probe, name.substring(match.shading.length()), classFile)) {
                wanting = new ArrayList<>(wanting);
                wanting.add(match);
            }
        }
        Interfaces sought = interfaces;
        return sought == null || loader == null || classFile == null ? wanting : sought.addTo(wanting, classFile);
    }

    /** The caller makes it, so that no class loads under the lock. */
    private synchronized Interfaces share(Interfaces made) {
        Interfaces first = interfaces == null ? made : interfaces;
        interfaces = first;
        return first;
    }

    private static boolean wants(Probe probe, String name, byte @Nullable [] classFile) {
        return ProbeRun.taps(probe, name)
                || (probe.natives != null && (classFile != null || probe.natives.namesCaller(name)));
    }

    @Override
    public byte @Nullable [] transform(
            @Nullable Module module,
            @Nullable ClassLoader loader,
            @Nullable String name,
            @Nullable Class<?> redefined,
            @Nullable ProtectionDomain domain,
            byte[] classFile) {
        if (name == null || loader == ownLoader) {
            return null;
        }
        CodeSource source = loader == null || domain == null || redefined != null ? null : domain.getCodeSource();
        if (source != null && source.getLocation() != null) {
            JarCalls.classDefined();
        }
        // Also with no SecurityManager, so that this way has been rehearsed when one comes.
        return new Privileged.Work<byte[], RuntimeException>() {
            @Override
            public byte @Nullable [] run() {
                byte[] woven = rewrite(loader, name, classFile);
                byte[] yielding = redirectYields(loader, name, woven == null ? classFile : woven);
                return yielding == null ? woven : yielding;
            }
        }.call();
    }

    private byte @Nullable [] redirectYields(@Nullable ClassLoader loader, String name, byte[] classFile) {
        byte[] redirected = loader == null || !countsYields ? null : YieldCalls.redirect(classFile);
        if (loader == null || redirected == null || !GateAlias.isSeenBy(loader)) {
            return null;
        }
        changed.add(name);
        return redirected;
    }

    private byte @Nullable [] rewrite(@Nullable ClassLoader loader, String name, byte[] classFile) {
        List<Triggers.Match> wanting = wanting(loader, name, classFile);
        if (wanting.isEmpty()) {
            return null;
        }
        if (loader != null && !GateAlias.isSeenBy(loader)) {
            for (Triggers.Match match : wanting) {
                match.run.fail("the class loader of " + name.replace('/', '.') + ", a "
                        + loader.getClass().getName() + ", does not pass " + GateAlias.NAME.replace('/', '.')
                        + " to the JDK");
            }
            return null;
        }
        try {
            ClassWeaver weaver = new ClassWeaver(classFile);
            for (Triggers.Match match : wanting) {
                Probe probe = match.run.probe(loader, match.shading, name);
                if (probe != null) {
                    // An application's class may implement a shaded library's interface.
                    String plain = name.startsWith(match.shading) ? name.substring(match.shading.length()) : name;
                    match.run.apply(probe, weaver, plain, match.shading);
                }
            }
            byte[] woven = weaver.finish();
            if (woven != null) {
                changed.add(name);
                tell(name, wanting);
            }
            return woven;
        } catch (RuntimeException | LinkageError e) {
            for (Triggers.Match match : wanting) {
                match.run.fail(name.replace('/', '.') + " could not be rewritten: " + e);
            }
            return null;
        }
    }

    private void tell(String name, List<Triggers.Match> wanting) {
        Consumer<String> lines = debug;
        if (lines != null) {
            StringBuilder line = new StringBuilder("rewrote " + name.replace('/', '.') + " for");
            for (Triggers.Match match : wanting) {
                line.append(' ').append(match.run.listing.name);
            }
            ThreadState thread = ThreadState.current();
            thread.agent++;
            try {
                lines.accept(line.toString());
            } finally {
                thread.agent--;
            }
        }
    }
}
