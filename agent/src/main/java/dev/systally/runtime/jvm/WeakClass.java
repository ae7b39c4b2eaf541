package dev.systally.runtime.jvm;

import java.lang.ref.WeakReference;

/** A class that a cache compares others with, and must not keep alive. */
public class WeakClass extends WeakReference<Class<?>> {
    public WeakClass(Class<?> type) {
        super(type);
    }

    /**
     * Lets go of the class if the one that was met instead is of another loader. A concurrent collector keeps whatever is
     * fetched from a weak reference while it marks, so a redeployed application's calls would keep the old one for good.
     */
    public final void yieldTo(Class<?> met) {
        Class<?> held = get();
        if (held != null && held.getClassLoader() != null && held.getClassLoader() != met.getClassLoader()) {
            clear();
        }
    }
}
