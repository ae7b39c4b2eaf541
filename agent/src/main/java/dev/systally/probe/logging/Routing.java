package dev.systally.probe.logging;

import dev.systally.probe.Members;
import dev.systally.runtime.hook.Advice;
import org.jspecify.annotations.Nullable;

/** Runs around the {@code append} of an appender that makes another for each user, tenant or the like. */
final class Routing extends Advice {
    private static final Members.FieldReader NAME = Members.field("name");

    private final Appenders appenders;

    Routing(Appenders appenders) {
        this.appenders = appenders;
    }

    @Override
    public @Nullable Object enter(@Nullable Object self, @Nullable Object a, @Nullable Object b, @Nullable Object c)
            throws IllegalAccessException {
        return self != null && appenders.enterRouter(NAME.of(self), self) ? PROCEED : null;
    }

    @Override
    public void exit(Object token, @Nullable Object self, @Nullable Object result, @Nullable Throwable thrown) {
        appenders.leaveRouter();
    }
}
