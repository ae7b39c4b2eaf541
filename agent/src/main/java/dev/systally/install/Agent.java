package dev.systally.install;

import dev.systally.collector.export.http.Handler;
import dev.systally.collector.export.http.Pages;
import dev.systally.collector.export.http.Response;
import dev.systally.collector.model.Snapshot;
import dev.systally.config.BatchMode;
import dev.systally.config.Options;
import dev.systally.control.Answer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One run of the agent, from the start of counting to a detach or the JVM's exit. {@link Orders} drives it. */
final class Agent implements Handler, Runnable {
    private static final long LONGEST_TICK_MILLIS = 10_000;
    private static final long FAULT_TICK_MILLIS = 100;

    private final Counting counting;
    private final Batching batching = new Batching();
    private final EndpointKeeper serving = new EndpointKeeper(this);
    private final Pipelines pipelines = new Pipelines(this);
    private Ticker ticker;
    private volatile Options options;
    private @Nullable Ticker faultTicker;
    private @Nullable Pages pages;
    private @Nullable String answerAtLastTick;

    Agent(Options options, Counting counting) {
        this.options = options;
        this.counting = counting;
        ticker = newTicker();
    }

    private Ticker newTicker() {
        return new Ticker(this, Math.min(LONGEST_TICK_MILLIS, options.windowMillis() / 3));
    }

    /** Starts all but the endpoint. Returns false if a part that the options ask for is not running. */
    boolean start(boolean late) {
        ticker.start();
        pipelines.follow(options, late);
        tellFaultsAtOnce(options.debug());
        JdkInternals.agentProperties().setProperty(Answer.URL_PROPERTY, "");
        NetLibrary net = late || options.batchModes().isEmpty() ? null : NetLibrary.ifNotLoaded();
        boolean batches = batching.start(options, counting.seesEveryCall(), late);
        if (net != null) {
            net.loadAgainWhenUsed();
        }
        return counting.startInLibc() && batches;
    }

    /** Otherwise they wait for a tick or a scrape, and only the latest are kept. */
    private void tellFaultsAtOnce(boolean wanted) {
        if (faultTicker != null && !wanted) {
            faultTicker.stop();
            faultTicker = null;
        } else if (faultTicker == null && wanted) {
            faultTicker = new Ticker(counting::tellFaults, FAULT_TICK_MILLIS);
            faultTicker.start();
        }
    }

    /** Takes options that need no other probes. Returns whether all that is new in them is running. */
    boolean change(Options next) {
        Options old = options;
        options = next;
        counting.change(next);
        if (next.routesMax() > old.routesMax()) {
            pages().allow(next.routesMax());
        }
        tellFaultsAtOnce(next.debug());
        pipelines.follow(next, true);
        if (next.windowMillis() != old.windowMillis()) {
            pages().run().lookBack(next.windowMillis());
            ticker.stop();
            ticker = newTicker();
            ticker.start();
        }
        boolean batches = true;
        if (!next.batchesAs(old) || !next.batchLabel().equals(batching.label())) {
            batches = changeBatching(old, next);
        }
        boolean moves = next.port() != old.port() || !next.host().equals(old.host());
        boolean serves = serve();
        if (!serves && !serving.url().isEmpty()) {
            options = next.servingAs(old);
        }
        return (serves || !moves) && batches;
    }

    private boolean changeBatching(Options old, Options next) {
        pages().run().endPeriod(modesOn());
        batching.stop();
        boolean batches = batching.start(next, counting.seesEveryCall(), true);
        pages().run().beginPeriod("batch=" + batching.label() + next.batchSettingsUnlike(old), modesOn());
        return batches;
    }

    private List<String> modesOn() {
        List<String> modes = new ArrayList<>();
        for (BatchMode mode : batching.modes()) {
            modes.add(mode.label());
        }
        return modes;
    }

    /** Returns whether the endpoint is where the options say. */
    boolean serve() {
        boolean serves = serving.moveTo(options.host(), options.port());
        JdkInternals.agentProperties().setProperty(Answer.URL_PROPERTY, serving.url());
        return serves;
    }

    /** Returns whether nothing is left that needs the hooks. */
    boolean endBatching() {
        return batching.end();
    }

    /** Delivers held bytes, frees the port and ends the threads. Counting goes on. */
    void quiesce() {
        batching.stop();
        JdkInternals.agentProperties().remove(Answer.URL_PROPERTY);
        serving.close();
        pipelines.stopPushing();
        ticker.stop();
        tellFaultsAtOnce(false);
        counting.tellFaults();
    }

    /** Makes the last push too. Returns false, having said why, if a file could not be written. */
    boolean writeExitFiles() {
        if (options.metricsFile() == null && options.report() == null && !pipelines.pushes()) {
            return true;
        }
        Snapshot run = snapshot(true);
        boolean written = ExitFiles.write(options, run, pages());
        pipelines.pushLast(run);
        return written;
    }

    void halting() {
        serving.halting();
    }

    void stopCounting() {
        counting.stop();
        pipelines.withdraw();
    }

    Options options() {
        return options;
    }

    String version() {
        return counting.version();
    }

    /** Such as {@code batch=off, http://127.0.0.1:17970/}. */
    String state() {
        return "batch=" + batching.label() + (serving.url().isEmpty() ? "" : ", " + serving.url());
    }

    String reportJson() throws IOException {
        return pages().liveJson();
    }

    @Override
    public Response get(String path, String query) throws IOException {
        return pages().get(path, query);
    }

    @Override
    public void warn(String message) {
        Messages.STDERR.accept(message);
    }

    /** A tick. */
    @Override
    public void run() {
        // An answer can be a whole report, and the command that asked for it has had a tick's time to read it.
        String answer = JdkInternals.agentProperties().getProperty(Answer.PROPERTY);
        if (answer != null && answer.equals(answerAtLastTick)) {
            JdkInternals.agentProperties().remove(Answer.PROPERTY, answer);
        }
        answerAtLastTick = answer;
        pipelines.tick();
        pages().run().tick();
    }

    synchronized Pages pages() {
        if (pages == null) {
            pages = new Pages(() -> snapshot(false), options.routesMax(), options.windowMillis());
        }
        return pages;
    }

    synchronized Snapshot snapshot(boolean last) {
        return (last ? counting.finalSnapshot() : counting.snapshot())
                .batchMode(batching.label())
                .batches(batching.targets())
                .build();
    }
}
