package dev.systally.install;

import dev.systally.collector.export.Metric;
import dev.systally.collector.export.Reading;
import dev.systally.collector.model.Snapshot;
import dev.systally.config.Option;
import dev.systally.config.Options;
import dev.systally.config.PushUrl;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The ways into a team's own monitoring: {@code otlp} and {@code micrometer}. One that is off loads nothing. */
final class Pipelines implements Supplier<Map<Metric, List<Reading>>> {
    private final Agent agent;
    private final long startMillis = System.currentTimeMillis();
    private String url = "";
    private @Nullable OtlpPusher pusher;
    private volatile @Nullable MicrometerPublisher publisher;

    Pipelines(Agent agent) {
        this.agent = agent;
    }

    /** Starts or moves them. {@code micrometer} needs its probe, so it never changes while counting goes on. */
    void follow(Options options, boolean late) {
        if (options.micrometer() && publisher == null) {
            publisher = new MicrometerPublisher(this);
            publisher.start();
        }
        if (!options.text(Option.OTLP).equals(url)) {
            url = options.text(Option.OTLP);
            stopPushing();
            PushUrl next = options.otlp();
            pusher = next == null ? null : new OtlpPusher(next, this, startMillis, late);
            if (pusher != null) {
                pusher.start();
            }
        }
    }

    @Override
    public Map<Metric, List<Reading>> get() {
        return agent.pages().readings();
    }

    void tick() {
        if (publisher != null) {
            publisher.tick();
        }
    }

    void stopPushing() {
        if (pusher != null) {
            pusher.stop();
        }
    }

    boolean pushes() {
        return pusher != null;
    }

    /** At an exit or a detach. */
    void pushLast(Snapshot run) {
        if (pusher != null) {
            pusher.pushLast(() -> agent.pages().finalReadings(run));
        }
    }

    /** Takes our meters out of the application's registries. */
    void withdraw() {
        if (publisher != null) {
            publisher.stop();
        }
    }
}
