package dev.systally.probe;

import org.jspecify.annotations.Nullable;

/** An instanceof for a class or interface that we cannot link against, shaded or not. */
public final class Subtypes extends ClassValue<Boolean> {
    private final String suffix;

    /** The name is such as {@code jakarta/jms/MessageListener}. */
    public Subtypes(String name) {
        suffix = name.replace('/', '.');
    }

    public boolean include(@Nullable Object object) {
        return object != null && get(object.getClass());
    }

    @Override
    protected Boolean computeValue(Class<?> type) {
        for (Class<?> implemented : type.getInterfaces()) {
            if (get(implemented)) {
                return true;
            }
        }
        return type.getName().endsWith(suffix) || (type.getSuperclass() != null && get(type.getSuperclass()));
    }
}
