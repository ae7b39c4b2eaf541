package dev.systally.probe.async;

import dev.systally.runtime.hook.Advice;
import dev.systally.runtime.request.Errand;
import dev.systally.runtime.request.ThreadState;
import org.jspecify.annotations.Nullable;

/** Has the thread run an {@link Errand} while a method lasts, and puts back what it was doing. */
public abstract class ErrandAdvice extends Advice {
    /**
     * Returns the token for {@link #exit}.
     *
     * @param errand null for background work
     * @param entry the name of the tapped method
     */
    public static Object takeUp(@Nullable Errand errand, String entry) {
        ThreadState thread = ThreadState.current();
        Errand outer = thread.errand;
        Object token = SwitchingAdvice.switchTo(errand == null ? null : errand.request);
        thread.errand =
                errand == null || errand.origin == null ? null : new Errand(errand.request, errand.origin, entry);
        return outer == null ? token : new Outer(token, outer);
    }

    @Override
    public void exit(Object token, @Nullable Object self, @Nullable Object result, @Nullable Throwable thrown) {
        ThreadState.current().errand = token instanceof Outer ? ((Outer) token).errand : null;
        SwitchingAdvice.restore(token instanceof Outer ? ((Outer) token).request : token);
    }

    private static final class Outer {
        final Object request;
        final Errand errand;

        Outer(Object request, Errand errand) {
            this.request = request;
            this.errand = errand;
        }
    }
}
