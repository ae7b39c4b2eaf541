package dev.systally.probe;

import dev.systally.runtime.hook.Advice;
import org.jspecify.annotations.Nullable;

/** Passes on the calls whose receiver implements an interface. Other classes may have a method that is spelt the same. */
final class InterfaceAdvice extends Advice {
    private final Subtypes implementers;
    private final Advice advice;

    InterfaceAdvice(String interfaceName, Advice advice) {
        this.implementers = new Subtypes(interfaceName);
        this.advice = advice;
    }

    @Override
    public @Nullable Object enter(@Nullable Object self, @Nullable Object a, @Nullable Object b, @Nullable Object c)
            throws Exception {
        return implementers.include(self) ? advice.enter(self, a, b, c) : null;
    }

    @Override
    public void exit(Object token, @Nullable Object self, @Nullable Object result, @Nullable Throwable thrown)
            throws Exception {
        advice.exit(token, self, result, thrown);
    }
}
