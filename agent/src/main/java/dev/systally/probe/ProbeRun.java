package dev.systally.probe;

import dev.systally.collector.model.ProbeState;
import dev.systally.config.Options;
import dev.systally.weave.ClassWeaver;
import dev.systally.weave.NativeTable;
import dev.systally.weave.Point;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One probe's life in this JVM: waiting, then active, and perhaps failed. It takes no lock, since classes load in it. */
final class ProbeRun {
    private static final AtomicReferenceFieldUpdater<ProbeRun, @Nullable Probe> PROBE =
            AtomicReferenceFieldUpdater.newUpdater(ProbeRun.class, Probe.class, "probe");
    private static final AtomicReferenceFieldUpdater<ProbeRun, @Nullable String> FAILURE =
            AtomicReferenceFieldUpdater.newUpdater(ProbeRun.class, String.class, "failure");

    final Listing listing;

    private final Options options;
    private final Consumer<String> messages;

    private volatile @Nullable Probe probe;
    private volatile @Nullable String failure;
    private volatile boolean active;

    /** Where the framework was first seen, to ask later whether it has the classes that have not loaded. */
    private volatile @Nullable WeakReference<ClassLoader> loader;

    private volatile String shading = "";
    private volatile String firstClass = "";

    ProbeRun(Listing listing, Options options, Consumer<String> messages) {
        this.listing = listing;
        this.options = options;
        this.messages = messages;
    }

    /** Loads the probe if this is the first class of its framework. Null if it has failed with nothing left to do. */
    @Nullable
    Probe probe(@Nullable ClassLoader seenIn, String seenShading, String className) {
        if (probe == null && failure == null) {
            try {
                Probe made = Class.forName(listing.className)
                        .asSubclass(Probe.class)
                        .getConstructor()
                        .newInstance();
                made.name = listing.name;
                made.setUp(options);
                if (PROBE.compareAndSet(this, null, made) && seenIn != null) {
                    shading = seenShading;
                    firstClass = className;
                    loader = new WeakReference<>(seenIn);
                }
            } catch (ReflectiveOperationException | IOException | RuntimeException | LinkageError e) {
                fail("it could not be loaded: " + e);
            }
        }
        Probe loaded = probe;
        return loaded == null || (failure != null && loaded.natives == null) ? null : loaded;
    }

    /** Whether the probe has a tap in this class. The name is without shading. */
    static boolean taps(Probe probe, String className) {
        for (int i = 0; i < probe.taps.size(); i++) {
            for (Point point : probe.taps.get(i).points) {
                if (point.className.equals(className)) {
                    return true;
                }
            }
        }
        return false;
    }

    void apply(Probe loaded, ClassWeaver weaver, String className, String prefix) {
        NativeTable natives = loaded.natives;
        if (natives != null && weaver.hook(natives, prefix)) {
            active = true;
        }
        for (int i = 0; i < loaded.taps.size(); i++) {
            Tap tap = loaded.taps.get(i);
            for (Point point : tap.points) {
                if (!tap.inAnyClass && !point.className.equals(className)) {
                    continue;
                }
                if (weaver.tap(point, tap.register(listing.name + '#' + i), prefix)) {
                    tap.found = true;
                    active = true;
                } else {
                    tap.missing.add(point);
                    tap.searched = false;
                }
            }
            if (tap.required && tap.missing.size() == tap.points.length) {
                failWithout(tap);
            }
        }
    }

    private void failWithout(Tap tap) {
        fail(Objects.requireNonNull(probe).whyMissing(tap.points[0]));
    }

    boolean hasLoaded() {
        return probe != null;
    }

    void fail(String reason) {
        if (FAILURE.compareAndSet(this, null, reason)) {
            stop();
            messages.accept("probe " + listing.name + " failed: " + reason + ". The application is not affected.");
        }
    }

    void stop() {
        Probe loaded = probe;
        for (int i = 0; loaded != null && i < loaded.taps.size(); i++) {
            loaded.taps.get(i).advice.stopped = true;
        }
    }

    void readFaults(FaultLog faults) {
        Probe loaded = probe;
        for (int i = 0; loaded != null && i < loaded.taps.size(); i++) {
            Tap tap = loaded.taps.get(i);
            Throwable thrown = tap.advice.failure;
            if (thrown != null) {
                // Its stack trace would keep the application's classes alive.
                tap.advice.failure = null;
                fail("it threw " + FaultLog.describe(thrown) + " at " + tap.points[0]);
                faults.add(thrown);
            }
        }
    }

    /** Not for a transformer to call: it may ask the application's class loader for a resource. */
    dev.systally.collector.model.ProbeStatus status() {
        Probe loaded = probe;
        for (int i = 0; loaded != null && i < loaded.taps.size(); i++) {
            Tap tap = loaded.taps.get(i);
            if (tap.required && !tap.found && failure == null && isGone(tap)) {
                failWithout(tap);
            }
        }
        String reason = failure;
        String doubt = loaded == null ? "" : loaded.unverified;
        ProbeState state = !doubt.isEmpty() ? ProbeState.UNVERIFIED : active ? ProbeState.ACTIVE : ProbeState.WAITING;
        return new dev.systally.collector.model.ProbeStatus(
                listing.name, reason != null ? ProbeState.FAILED : state, reason != null ? reason : doubt);
    }

    /** A class that was renamed never loads, so only its absence from the framework's jar can tell. */
    private boolean isGone(Tap tap) {
        WeakReference<ClassLoader> reference = loader;
        ClassLoader seenIn = reference == null ? null : reference.get();
        if (seenIn == null || tap.searched) {
            return false;
        }
        tap.searched = true;
        try {
            for (Point point : tap.points) {
                if (!tap.missing.contains(point) && seenIn.getResource(shading + point.className + ".class") != null) {
                    return false;
                }
            }
            // A loader that has been closed, as a build closes a plugin's, finds nothing at all.
            return seenIn.getResource(firstClass + ".class") != null;
        } catch (RuntimeException e) {
            // A stopped web application's loader refuses to answer.
            return false;
        }
    }
}
