package dev.systally.probe.netty.uring;

import dev.systally.config.Options;
import dev.systally.probe.Probe;
import dev.systally.runtime.hook.Advice;
import dev.systally.weave.Point;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Counts io_uring_enter. The reads and writes that it submits are no syscalls, and belong to no route. */
public final class IoUringProbe extends Probe {
    @Override
    protected void setUp(Options options) throws IOException {
        hookNatives();
        String owner = "io/netty/channel/uring/IoUring";
        tapIfPresent(new Availability(), Point.method(owner, "isAvailable"), Point.method(owner, "ensureAvailability"));
    }

    private final class Availability extends Advice {
        @Override
        public void exit(Object token, @Nullable Object self, @Nullable Object available, @Nullable Throwable thrown) {
            if (thrown != null || Boolean.FALSE.equals(available)) {
                unverified("Netty cannot use io_uring on this machine, so no call to it has been seen");
            }
        }
    }
}
