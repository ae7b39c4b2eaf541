package dev.systally.runtime.request;

import static org.assertj.core.api.Assertions.assertThat;

import dev.systally.probe.http.ServedRequest;
import dev.systally.runtime.label.Route;
import dev.systally.runtime.label.Routes;
import org.junit.jupiter.api.Test;

class RequestTest {
    @Test
    void workThatGoesOnLongAfterTheEndIsBackground() {
        Route route = Routes.of("", "Jobs#nightly");
        Request request = new Request(route);
        request.end();
        assertThat(request.route()).isSameAs(route);

        request.afterlifeEnds -= Request.LONGEST_AFTERLIFE_NANOS + 1;

        assertThat(request.route()).isSameAs(Route.BACKGROUND);
    }

    @Test
    void workAfterAnUpgradeIsBackground() {
        ServedRequest request = new ServedRequest("GET", "/chat");
        request.end(101);

        assertThat(request.route()).isSameAs(Route.BACKGROUND);
    }
}
