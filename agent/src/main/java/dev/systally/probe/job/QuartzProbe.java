package dev.systally.probe.job;

import dev.systally.config.Options;
import dev.systally.probe.Probe;

/** Quartz's jobs. */
public final class QuartzProbe extends Probe {
    @Override
    protected void setUp(Options options) {
        tapInterface(new JobAdvice(options, "execute"), "org/quartz/Job", "execute(Lorg/quartz/JobExecutionContext;)V");
    }
}
