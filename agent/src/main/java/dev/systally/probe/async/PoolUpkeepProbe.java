package dev.systally.probe.async;

import dev.systally.config.Options;
import dev.systally.probe.Probe;
import dev.systally.weave.Point;

/**
 * HikariCP checks a connection that has been idle for half a second, and opens one when the pool runs low. Which request
 * meets that is chance, and a budget must not depend on it, so it is background work.
 */
public final class PoolUpkeepProbe extends Probe {
    private static final String POOL = "com/zaxxer/hikari/pool/PoolBase";

    @Override
    protected void setUp(Options options) {
        tap(
                new SwitchingAdvice.ToNone(),
                Point.method(POOL, "isConnectionDead"),
                Point.method(POOL, "isConnectionAlive"));
        tap(new SwitchingAdvice.ToNone(), Point.method(POOL, "newConnection"));
    }
}
