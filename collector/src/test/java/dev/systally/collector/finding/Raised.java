package dev.systally.collector.finding;

import static dev.systally.collector.Scene.lasting;
import static org.assertj.core.api.Assertions.assertThat;

import dev.systally.collector.Scene;
import java.util.List;

/** What the tests of findings share. */
final class Raised {
    private Raised() {}

    static Scene requests() {
        return lasting(10).route("/orders", 100).served();
    }

    static Finding only(String name, Scene scene) {
        List<Finding> found = Findings.in(scene.snapshot());
        assertThat(found).extracting(Finding::name).containsExactly(name);
        return found.get(0);
    }

    static void none(Scene scene) {
        assertThat(Findings.in(scene.snapshot())).isEmpty();
    }
}
