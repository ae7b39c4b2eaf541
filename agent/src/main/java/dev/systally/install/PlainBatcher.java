package dev.systally.install;

import dev.systally.collector.model.BatchTarget;
import dev.systally.config.BatchMode;
import dev.systally.config.Options;
import dev.systally.probe.jdk.EarlierNativeCode;
import dev.systally.runtime.cure.BatchCounts;
import dev.systally.runtime.cure.CureSettings;
import dev.systally.runtime.cure.DurableFiles;
import dev.systally.runtime.cure.FileKernel;
import dev.systally.runtime.hook.Cure;
import dev.systally.runtime.hook.Cures;
import java.io.IOException;
import java.nio.ByteOrder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Starts and stops a cure for files that needs nothing but the options, and can let go of all that it has at once. */
final class PlainBatcher implements Batcher {
    private static @Nullable Options preparedFor;

    private final int slot;
    private final Class<? extends Cure> type;
    private final String mode;
    private volatile @Nullable Cure running;

    /** The mode is the one that the cure's counts are under, or empty if it has none. */
    PlainBatcher(int slot, Class<?> type, String mode) {
        this.slot = slot;
        this.type = type.asSubclass(Cure.class);
        this.mode = mode;
        BatchCounts.reset(mode);
    }

    /** Makes ready what every cure for files needs. Returns null on a system that they do not run on. */
    static @Nullable FileKernel kernelFor(Options options) throws IOException, ClassNotFoundException {
        if (!"Linux".equals(System.getProperty("os.name")) || ByteOrder.nativeOrder() != ByteOrder.LITTLE_ENDIAN) {
            return null;
        }
        if (options == preparedFor) {
            return FileKernel.real();
        }
        BootClasses.definePackage("sun/nio/fs/");
        BootClasses.definePackage("sun/nio/ch/SystallyFiles");
        if (options.batches(BatchMode.FILES) || options.batches(BatchMode.READS)) {
            EarlierNativeCode.learn();
        }
        DurableFiles.ALL.learnFromProc();
        preparedFor = options;
        return FileKernel.real();
    }

    @Override
    public boolean start(Options options) throws IOException, ReflectiveOperationException {
        FileKernel kernel = kernelFor(options);
        if (kernel == null) {
            if (!mode.isEmpty()) {
                Messages.STDERR.accept("batch=" + mode + " is off: it needs Linux on a little-endian processor.");
            }
            return false;
        }
        Cure cure = type.getConstructor(int.class, CureSettings.class, FileKernel.class)
                .newInstance(slot, BatchOptions.settings(options), kernel);
        Cures.add(cure);
        running = cure;
        return true;
    }

    @Override
    public void stop() {
        Cure cure = running;
        running = null;
        if (cure != null) {
            cure.release(true);
            Cures.remove(cure);
        }
    }

    @Override
    public List<BatchTarget> targets() {
        Cure cure = running;
        if (cure != null) {
            cure.count();
        }
        return BatchTargets.read(mode);
    }
}
