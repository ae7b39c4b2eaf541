package dev.systally.runtime.label;

import org.jspecify.annotations.Nullable;

/**
 * Hands out the places under {@code routes.max}. A place is for good, so routes that a scanner could make up share a part
 * of them, and the rest wait for those that it could not.
 */
final class Admission {
    /** A route that comes this often, with no other in its slot meanwhile, is in use and not being tried. */
    private static final int RETURNS = 8;

    private static final int SLOTS = 64;

    private int taken;
    private int takenByLikely;
    private int takenByDoubtful;

    // The last route that each slot turned away, and how often.
    private final @Nullable String[] turnedAway = new String[SLOTS];
    private final int[] returns = new int[SLOTS];

    /** How sure it is that a new route is one of the application's own. */
    enum Evidence {
        CERTAIN,
        /** It may have one of half the places. */
        LIKELY,
        /** It may have one of a tenth of the places. */
        DOUBTFUL
    }

    /** Takes a place for a route, given with its method. The caller holds the lock on this. */
    boolean admits(String route, Evidence evidence, int max) {
        if (taken >= max) {
            return false;
        }
        if (evidence == Evidence.LIKELY && takenByLikely * 2 < max) {
            takenByLikely++;
        } else if (evidence == Evidence.DOUBTFUL && takenByDoubtful * 10 < max) {
            takenByDoubtful++;
        } else if (evidence != Evidence.CERTAIN && !keepsReturning(route)) {
            return false;
        }
        taken++;
        return true;
    }

    private boolean keepsReturning(String route) {
        int slot = route.hashCode() & (SLOTS - 1);
        returns[slot] = route.equals(turnedAway[slot]) ? returns[slot] + 1 : 1;
        turnedAway[slot] = route;
        return returns[slot] >= RETURNS;
    }
}
