package dev.systally.collector.finding;

import dev.systally.collector.model.Direction;
import dev.systally.collector.model.Flow;

/** Tells the calls that load code, which happen once and are not the application's to fix, from all others. */
public final class ClassLoading {
    /** The target of the calls on jars that a route makes with no class to load. */
    static final String RECURRING = "recurring:*.jar";

    private ClassLoading() {}

    public static boolean is(Flow flow) {
        return flow.direction() != Direction.WRITE
                && (flow.target().equals("*.jar") || flow.target().equals("*.class"));
    }
}
