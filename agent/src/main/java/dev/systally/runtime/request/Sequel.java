package dev.systally.runtime.request;

import dev.systally.runtime.exchange.Exchanges;
import dev.systally.runtime.exchange.Origin;
import dev.systally.runtime.label.Route;
import dev.systally.runtime.label.Target;
import org.jspecify.annotations.Nullable;

/** What a task works for that was handed over after its request had ended. It knows how long a chain of such tasks it ends. */
final class Sequel extends Request {
    /** Work that a request leaves behind takes a few steps. A task that submits itself again passes any number. */
    static final int MOST_STEPS = 32;

    private final Request origin;
    private final int steps;

    Sequel(Request origin, int steps) {
        super(origin);
        this.origin = origin;
        this.steps = steps;
    }

    @Override
    public @Nullable Request forTask() {
        if (steps < MOST_STEPS) {
            return new Sequel(origin, steps + 1);
        }
        origin.endAfterlife();
        return null;
    }

    @Override
    public @Nullable Route route() {
        return origin.route();
    }

    @Override
    public @Nullable Route routeOfCall() {
        return origin.routeOfCall();
    }

    @Override
    public void held(int links, boolean checkAge) {
        origin.takeFrom(this);
        origin.held(links, checkAge);
    }

    @Override
    public Exchanges exchanges() {
        return origin.exchanges();
    }

    @Override
    public void exchanged(Target peer, @Nullable Origin line) {
        origin.exchanged(peer, line);
    }

    @Override
    public int shape() {
        return origin.shape();
    }
}
