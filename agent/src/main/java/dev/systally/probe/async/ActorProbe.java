package dev.systally.probe.async;

import dev.systally.config.Options;
import dev.systally.probe.Probe;
import dev.systally.weave.Point;

/** The actors of Pekko and Akka. A message is for the request that sent it, and the mailbox that takes it in turn for none. */
public final class ActorProbe extends Probe {
    @Override
    protected void setUp(Options options) {
        Tasks.prepare();
        for (String root : new String[] {"org/apache/pekko/", "akka/"}) {
            tapIfPresent(new SwitchingAdvice.ToQueue(), Point.method(root + "dispatch/Dispatcher", "dispatch", 1));
            tapIfPresent(new SwitchingAdvice.ToNone(), Point.method(root + "dispatch/Dispatcher", "systemDispatch"));
            tapIfPresent(new ServerPoolProbe.Run(), Point.method(root + "actor/ActorCell", "invoke", 0));
        }
    }
}
