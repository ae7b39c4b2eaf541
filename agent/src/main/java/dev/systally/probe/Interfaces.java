package dev.systally.probe;

import dev.systally.weave.Point;
import java.lang.instrument.Instrumentation;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import org.jspecify.annotations.Nullable;

/**
 * Finds the classes that may implement or call a method of an interface, once a probe that asks for that has loaded.
 *
 * <p>Such a class has the method's descriptor among its constants, however many types lie between it and the interface.
 * So its own bytes tell. Walking up its supertypes, as a type pool does, would call the application's class loader from
 * inside the transformer, and would still miss lambdas, and a method inherited from a class that implements nothing.
 */
final class Interfaces {
    private static final AtomicReferenceFieldUpdater<Interfaces, @Nullable Sought> SOUGHT =
            AtomicReferenceFieldUpdater.newUpdater(Interfaces.class, Sought.class, "sought");

    private volatile @Nullable Sought sought;

    /** Notes what a probe asks for. Threads that race may note it twice, which does no harm. */
    void seek(Triggers.Match match, Probe probe) {
        for (Sought known = sought; known != null; known = known.next) {
            if (known.match.run == match.run && known.match.shading.equals(match.shading)) {
                return;
            }
        }
        for (Point point : probe.interfaceMethods) {
            Sought head;
            do {
                head = sought;
            } while (!SOUGHT.compareAndSet(this, head, new Sought(match, point, head)));
        }
    }

    /** Adds the probes that may want this class to those that do. */
    List<Triggers.Match> addTo(List<Triggers.Match> wanting, byte[] classFile) {
        List<Triggers.Match> all = new ArrayList<>(wanting);
        String text = new String(classFile, StandardCharsets.ISO_8859_1);
        for (Sought one = sought; one != null; one = one.next) {
            if (text.contains(one.descriptor) && !hasRun(all, one.match.run)) {
                all.add(one.match);
            }
        }
        return all;
    }

    private static boolean hasRun(List<Triggers.Match> matches, ProbeRun run) {
        for (Triggers.Match match : matches) {
            if (match.run == run) {
                return true;
            }
        }
        return false;
    }

    /**
     * The classes that loaded before they were sought. The JVM loads an interface only after it has shown us the first
     * class that implements it. Not for a transformer to call.
     *
     * @param anyClass whether callers may be among them too, as at an attach. Reading every class takes a while.
     */
    List<Class<?>> missed(Instrumentation instrumentation, boolean anyClass) {
        Set<Class<?>> missed = new HashSet<>();
        for (Sought one = sought; one != null; one = one.next) {
            if (!one.caughtUp) {
                one.caughtUp = true;
                Subtypes implementers = new Subtypes(one.interfaceName);
                for (Class<?> loaded : instrumentation.getAllLoadedClasses()) {
                    if (isOutsideJdk(loaded) && (anyClass || implementers.computeValue(loaded))) {
                        addWithSuperclasses(loaded, !anyClass, one.descriptor, missed);
                    }
                }
            }
        }
        List<Class<?>> modifiable = new ArrayList<>();
        for (Class<?> loaded : missed) {
            if (instrumentation.isModifiableClass(loaded)) {
                modifiable.add(loaded);
            }
        }
        return modifiable;
    }

    private static boolean isOutsideJdk(@Nullable Class<?> type) {
        return type != null && type.getClassLoader() != null && !type.isArray();
    }

    private static void addWithSuperclasses(Class<?> type, boolean climb, String descriptor, Set<Class<?>> missed) {
        try {
            if (new LoadedPool(type).hasText(descriptor)) {
                missed.add(type);
            }
        } catch (ReflectiveOperationException | RuntimeException e) {
            // This JVM keeps its pools to itself.
        }
        if (climb && isOutsideJdk(type.getSuperclass())) {
            addWithSuperclasses(type.getSuperclass(), true, descriptor, missed);
        }
    }

    private static final class Sought {
        final Triggers.Match match;
        final String interfaceName;
        final String descriptor;
        final @Nullable Sought next;
        volatile boolean caughtUp;

        Sought(Triggers.Match match, Point point, @Nullable Sought next) {
            this.match = match;
            this.interfaceName = point.className;
            this.descriptor = point.descriptor(match.shading);
            this.next = next;
        }
    }
}
