package dev.systally.probe;

import dev.systally.config.Options;
import dev.systally.runtime.hook.Advice;
import dev.systally.weave.NativeTable;
import dev.systally.weave.Point;
import java.io.IOException;
import java.lang.instrument.UnmodifiableClassException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Instruments one thing. A probe is loaded when the first class of that thing is, from inside the transformer, so it
 * must not use lambdas, load a class of the application or take a lock while it is set up.
 */
public abstract class Probe {
    final List<Tap> taps = new ArrayList<>();

    /** The methods of interfaces that are tapped in any class. */
    final List<Point> interfaceMethods = new ArrayList<>();

    @Nullable
    NativeTable natives;

    /** Why its counts have not been checked here; empty if they have. */
    volatile String unverified = "";

    /** As the {@link Registry} has it. */
    String name = "";

    /** Declares the probe's taps and natives. */
    protected abstract void setUp(Options options) throws IOException;

    /** Runs the advice at each of these points that exists. If none does, the probe has failed. */
    protected final void tap(Advice advice, Point... points) {
        taps.add(new Tap(advice, points, true));
    }

    /** The same, for a part of the framework that an application may leave out. */
    protected final void tapIfShipped(Advice advice, Point... points) {
        Tap tap = new Tap(advice, points, true);
        tap.searched = true;
        taps.add(tap);
    }

    /** The same, for points that only some versions or configurations have. */
    protected final void tapIfPresent(Advice advice, Point... points) {
        taps.add(new Tap(advice, points, false));
    }

    /**
     * Runs the advice at an interface's method, in whatever class implements it, and around each call to it, which is the
     * only place to see a lambda. So it usually runs twice, one inside the other.
     *
     * <p>The probe's trigger should be the interface's package. Until that loads no class is searched, and a class that
     * came before it is rewritten within seconds.
     *
     * @param method its name and whole descriptor, which should name a type of that package, so that few classes have it
     */
    protected final void tapInterface(Advice advice, String interfaceName, String method, int... arguments) {
        Point body = Point.method(interfaceName, method, arguments);
        Point call = Point.call(interfaceName, "*", method, arguments);
        Tap tap = new Tap(new InterfaceAdvice(interfaceName, advice), new Point[] {body, call}, false);
        tap.inAnyClass = true;
        taps.add(tap);
        interfaceMethods.add(body);
    }

    /** Counts the natives in the natives.txt of the probe's package, in every class under its triggers. */
    protected final NativeTable hookNatives() throws IOException {
        NativeTable table = NativeTable.beside(getClass());
        natives = table;
        return table;
    }

    /** From an advice: taps a class that loaded before this probe, as one with a plus in its trigger may have. */
    protected static void rewrite(Class<?> loaded) throws UnmodifiableClassException {
        Objects.requireNonNull(Members.instrumentation).retransformClasses(loaded);
    }

    protected final String name() {
        return name;
    }

    /** Why the probe has failed when a tap found none of its points. */
    protected String whyMissing(Point point) {
        return point + " was not found, so this version is not supported";
    }

    protected final void unverified(String reason) {
        unverified = reason;
    }
}
