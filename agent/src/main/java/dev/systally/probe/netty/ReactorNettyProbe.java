package dev.systally.probe.netty;

import dev.systally.config.Options;
import dev.systally.probe.Probe;
import dev.systally.weave.Point;

/** Reactor Netty's server, which holds a pipelined request and its body back until the one before has been answered. */
public final class ReactorNettyProbe extends Probe {
    @Override
    protected void setUp(Options options) {
        tap(
                new AnsweringAdvice(),
                Point.method("reactor/netty/http/server/HttpServer$HttpServerHandle", "onStateChange", 0));
        tap(new AnsweringAdvice(), Point.method("reactor/netty/http/server/HttpServerOperations", "onInboundNext", 0));
    }
}
