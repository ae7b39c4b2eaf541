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
    void aLongChainOfTasksAfterTheEndIsBackgroundButAWideOneIsNot() {
        Route route = Routes.of("", "Jobs#nightly");
        Request request = new Request(route);
        request.end();
        for (int i = 0; i < 1000; i++) {
            assertThat(request.forTask().forTask().route()).isSameAs(route);
        }

        Request task = request;
        for (int i = 0; i < Sequel.MOST_STEPS; i++) {
            task = task.forTask();
        }

        assertThat(task.route()).isSameAs(route);
        assertThat(task.forTask()).isNull();
        assertThat(task.route()).isSameAs(Route.BACKGROUND);
    }

    @Test
    void theCallsOfTasksThatOutliveARequestWaitUntilTheCountersAreRead() {
        Probation.sweep();
        Route route = Routes.of("", "Jobs#nightly");
        Request request = new Request(route);
        Request task = request.forTask();
        assertThat(task.routeOfCall()).isSameAs(route);

        request.end();
        assertThat(task.routeOfCall()).isNull();

        Probation.sweep();
        assertThat(task.routeOfCall()).isSameAs(route);
    }

    @Test
    void workAfterAnUpgradeIsBackground() {
        ServedRequest request = new ServedRequest("GET", "/chat");
        request.end(101);

        assertThat(request.route()).isSameAs(Route.BACKGROUND);
    }
}
