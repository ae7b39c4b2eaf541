package dev.systally.runtime.hook;

import dev.systally.runtime.label.Route;
import dev.systally.runtime.label.Target;
import dev.systally.runtime.label.Targets;
import dev.systally.runtime.request.Request;
import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/**
 * Tells class loading from a route that goes back to a jar in request after request, as a search for a service does.
 * A class is defined right after it is read. So a route's calls on jars are its own once a request that made some has
 * ended, with no class defined since.
 */
public final class JarCalls {
    private static final int BITS = 8;

    /** By route. Two that share a place share a verdict, and a race only moves it by a request. */
    private static final @Nullable Mark[] MARKS = new Mark[1 << BITS];

    private static volatile Object epoch = new Object();

    private JarCalls() {}

    /** For each class that is defined from a jar or a folder. Generated ones must not count: some routes never stop. */
    public static void classDefined() {
        epoch = new Object();
    }

    /** The target to count a call under. */
    static Target targetOf(Target target, @Nullable Request request) {
        if (target != Targets.JARS || request == null) {
            return target;
        }
        Route route = request.route();
        if (route == Route.BACKGROUND) {
            return target;
        }
        int key = route == null ? request.shape() : route.hash;
        int place = (key * 0x9E3779B1) >>> (Integer.SIZE - BITS);
        Mark mark = MARKS[place];
        Object now = epoch;
        if (mark == null || mark.epoch != now) {
            MARKS[place] = new Mark(request, now);
            return target;
        }
        Request first = mark.get();
        return first == null || (first != request && first.isEnded()) ? Targets.RECURRING_JARS : target;
    }

    /** The first request of a route to touch a jar since the last class was defined. */
    private static final class Mark extends WeakReference<Request> {
        final Object epoch;

        Mark(Request request, Object epoch) {
            super(request);
            this.epoch = epoch;
        }
    }
}
