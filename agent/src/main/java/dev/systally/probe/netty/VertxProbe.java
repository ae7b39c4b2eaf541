package dev.systally.probe.netty;

import dev.systally.config.Options;
import dev.systally.probe.Probe;
import dev.systally.weave.Point;

/** The server of Vert.x 4 and 5, which starts a pipelined request from inside the end of the one before. */
public final class VertxProbe extends Probe {
    private static final String IN_4 = "io/vertx/core/http/impl/Http1xServerConnection";
    private static final String IN_5 = "io/vertx/core/http/impl/http1/Http1ServerConnection";

    @Override
    protected void setUp(Options options) {
        tap(new AnsweringAdvice(), Point.method(IN_4, "handleMessage"), Point.method(IN_5, "handleMessage"));
        tap(new AnsweringAdvice(), Point.method(IN_4, "handleNext"), Point.method(IN_5, "handleNext"));
    }
}
