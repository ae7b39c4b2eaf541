package dev.systally.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.systally.runtime.count.Route;
import dev.systally.runtime.count.RouteNames;
import dev.systally.runtime.count.Routes;
import org.junit.jupiter.api.Test;

class RequestTest {
    @Test
    void workThatGoesOnLongAfterTheEndIsBackground() {
        RouteNames.learnConstant("/start");
        Request request = new Request("GET", "/start");
        request.end(200);
        assertThat(request.route()).isSameAs(Routes.of("GET", "/start"));

        request.endNanos -= Request.LONGEST_AFTERLIFE_NANOS + 1;

        assertThat(request.route()).isSameAs(Route.BACKGROUND);
    }

    @Test
    void workAfterAnUpgradeIsBackground() {
        Request request = new Request("GET", "/chat");
        request.end(101);

        assertThat(request.route()).isSameAs(Route.BACKGROUND);
    }
}
