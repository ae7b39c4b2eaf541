package dev.systally.install;

import dev.systally.config.BatchMode;
import dev.systally.config.Options;
import dev.systally.runtime.cure.CureSettings;

/** Copies the options for the cures, which cannot see them from the boot loader. */
final class BatchOptions {
    private BatchOptions() {}

    static CureSettings settings(Options options) {
        return fill(new CureSettings(options.batchTargets()), options);
    }

    static <S extends CureSettings> S fill(S settings, Options options) {
        settings.logs = options.batches(BatchMode.LOGS);
        settings.files = options.batches(BatchMode.FILES);
        settings.reads = options.batches(BatchMode.READS);
        settings.namesTargets = options.namesBatchTargets();
        settings.size = options.batchSize();
        settings.delayNanos = options.batchDelayNanos();
        settings.socketDelayNanos = options.batchSocketDelayNanos();
        return settings;
    }
}
