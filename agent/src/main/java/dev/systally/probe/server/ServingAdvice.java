package dev.systally.probe.server;

import dev.systally.probe.async.SwitchingAdvice;
import dev.systally.runtime.request.Request;
import org.jspecify.annotations.Nullable;

/** Makes the thread work for a request while the tapped method runs. */
public abstract class ServingAdvice extends SwitchingAdvice {
    /** Finds or begins the request, from what {@link #enter} got. With null, the thread stays as it is. */
    protected abstract @Nullable Request request(@Nullable Object self, @Nullable Object a, @Nullable Object b)
            throws ReflectiveOperationException;

    @Override
    public final @Nullable Object enter(
            @Nullable Object self, @Nullable Object a, @Nullable Object b, @Nullable Object c)
            throws ReflectiveOperationException {
        return begin(request(self, a, b));
    }

    /** For an advice that needs all three arguments. Returns the token for {@link #restore}. */
    public static @Nullable Object begin(@Nullable Request request) {
        return request == null ? null : switchTo(request);
    }
}
