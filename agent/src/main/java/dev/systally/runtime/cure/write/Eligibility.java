package dev.systally.runtime.cure.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.systally.runtime.cure.BatchCounts;
import dev.systally.runtime.cure.DurableFiles;
import dev.systally.runtime.cure.FileKernel;
import dev.systally.runtime.cure.FileStatus;
import dev.systally.runtime.cure.FileSystems;
import dev.systally.runtime.fd.Descriptor;
import dev.systally.runtime.fd.OpenFlags;
import dev.systally.runtime.hook.Call;
import dev.systally.runtime.label.Target;
import java.io.File;
import java.io.IOException;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Decides which writes may be held, and says why another may not. When in doubt, it may not. */
final class Eligibility {
    /** A write that fills a page has little to gain. */
    private static final int LARGEST_WRITE = 4095;

    final WriteSettings settings;
    final FileKernel kernel;
    final int largestWrite;
    final long largestFile;

    /** Closes that have been seen and have not returned. */
    final CallsInProgress closes = new CallsInProgress();

    /** Reads of stdin that are in progress, counted once it has brought any input. */
    final CallsInProgress awaitingInput = new CallsInProgress();

    private final FileSystems fileSystems;
    private final Destination spoolDisk;
    private final ConcurrentHashMap<Target, Payoff> payoffs = new ConcurrentHashMap<>();

    Eligibility(WriteSettings settings, FileKernel kernel) throws IOException {
        this.settings = settings;
        this.kernel = kernel;
        this.largestWrite = Math.min(LARGEST_WRITE, settings.size / 2);
        this.largestFile = kernel.largestFile();
        this.fileSystems = new FileSystems(kernel);
        this.spoolDisk = Destination.disk(kernel, settings.mostHeld());
    }

    /** Null unless a batch could begin with this write, by what can be told with no syscall. */
    @Nullable
    Payoff payoffIfHot(WriteHandle handle, Call call) {
        // This is what turns a file into a log.
        handle.descriptor.targetFor(call.thread);
        Target target = handle.descriptor.target;
        if (handle.refusedAs == target) {
            return null;
        }
        Payoff payoff = payoffs.get(target);
        if (payoff == null) {
            BatchCounts counts = BatchCounts.of(handle.isLog() ? BatchCounts.LOGS : BatchCounts.FILES, target.label);
            Payoff made = new Payoff(counts, settings.delayNanos);
            payoff = payoffs.putIfAbsent(target, made);
            payoff = payoff == null ? made : payoff;
        }
        if (handle.isConsole() && call.thread.appender == null && settings.mustHeedNativeCode()) {
            payoff.counts.whyNot = "native code could print there unseen; if none does, name it in batch.include";
            return null;
        }
        if (call.size > largestWrite) {
            // One that has found its batch full may begin the next.
            OpenFile file = handle.open;
            if (file == null || !file.wouldTake(handle, call.size)) {
                payoff.sawLargeWrite();
                return null;
            }
        }
        return payoff.admits(handle) && mayAllow(handle, payoff) ? payoff : null;
    }

    private boolean mayAllow(WriteHandle handle, Payoff payoff) {
        Target target = handle.descriptor.target;
        return handle.refusedAs != target
                && (handle.approvedAs == target || accept(handle, target, payoff, byOptions(handle)));
    }

    /** Call it under the file's lock. */
    boolean allows(WriteHandle handle, FileStatus file, Payoff payoff) {
        Target target = handle.descriptor.target;
        if (!mayAllow(handle, payoff) || !accept(handle, target, payoff, byWhatHasHappened(handle, file))) {
            return false;
        }
        if (handle.approvedAs != target) {
            if (!accept(handle, target, payoff, byKernel(handle, file))) {
                return false;
            }
            handle.approvedAs = target;
        }
        return stillAllows(handle, file);
    }

    /** What another thread can change. It does that and then flushes, so a new batch is shown and then asks again. */
    boolean stillAllows(WriteHandle handle, FileStatus file) {
        // A write during a close makes a new handle for the dying descriptor, and that one will see no close.
        return (handle.seenOpening || !closes.any())
                // The other end is waiting for a reply, and the read that would have flushed it has already begun.
                && !(handle.isConsole() && file.hasReader() && awaitingInput.any())
                && byWhatHasHappened(handle, file) == null;
    }

    /** A write that does not fit must be the one that fails or waits, so no batch begins unless all of it will. */
    boolean hasRoom(FileBatch batch) {
        File spool = settings.spoolThatNeedsSpace;
        if (spool != null && !spoolDisk.hasRoom(spool)) {
            batch.payoff.rest("the spool's disk is nearly full");
            return false;
        }
        if (!batch.timer.destination.hasRoom(batch.handle.link())) {
            batch.payoff.rest(batch.file.hasReader ? "its reader is behind, or has gone" : "its disk is nearly full");
            return false;
        }
        return true;
    }

    private static boolean accept(WriteHandle handle, Target target, Payoff payoff, @Nullable String objection) {
        if (objection != null) {
            handle.refusedAs = target;
            payoff.counts.whyNot = objection;
        }
        return objection == null;
    }

    private @Nullable String byWhatHasHappened(WriteHandle handle, FileStatus file) {
        if (!handle.isLog() && settings.mustHeedNativeCode()) {
            return "native code could read it unseen; if none does, name it in batch.include";
        }
        return file.isRegular() && DurableFiles.ALL.contains(file)
                ? "this process has mapped, locked or synced it"
                : null;
    }

    private @Nullable String byOptions(WriteHandle handle) {
        Descriptor descriptor = handle.descriptor;
        if (handle.isLog() ? !settings.logs : !settings.files) {
            return handle.isLog() ? "batch=logs is not on" : "batch=files is not on";
        }
        String name = handle.isConsole() ? descriptor.target.label : descriptor.path;
        if (name == null || !(descriptor.seenOpening || handle.isLog())) {
            return "the agent did not see it opened";
        }
        return settings.targets.test(name) ? null : "batch.include or batch.exclude leaves it out";
    }

    private @Nullable String byKernel(WriteHandle handle, FileStatus file) {
        try {
            if (handle.flags == OpenFlags.UNKNOWN) {
                handle.flags = kernel.flags(handle.descriptor.number);
            }
            String objection = byFlags(handle);
            objection = objection != null ? objection : byType(handle, file);
            if (objection == null) {
                handle.path = pathOf(handle, file).getBytes(UTF_8);
            }
            return objection;
        } catch (IOException | NumberFormatException e) {
            return "/proc does not say what it is";
        }
    }

    private static @Nullable String byFlags(WriteHandle handle) {
        if (!handle.has(OpenFlags.WRONLY | OpenFlags.RDWR)) {
            return "it is not open for writing";
        }
        if (!handle.seenOpening && handle.has(OpenFlags.RDWR) && !handle.isLog()) {
            return "it was open for reading and writing before batching was on";
        }
        if (handle.has(OpenFlags.DSYNC | OpenFlags.DIRECT)) {
            return "it was opened with SYNC, DSYNC or DIRECT";
        }
        return handle.has(OpenFlags.NONBLOCK) ? "it is non-blocking" : null;
    }

    private @Nullable String byType(WriteHandle handle, FileStatus file) throws IOException {
        if (file.isRegular()) {
            String type = fileSystems.typeOf(handle.descriptor.number, file);
            return FileSystems.isLocal(type)
                    ? null
                    : "its file system, " + type + ", is not one that is known to be safe";
        }
        if (!file.hasReader()) {
            return "it is a terminal or another device";
        }
        if (!handle.isLog()) {
            return "it is a pipe, and not a log";
        }
        return file.isSocket() && !kernel.isLocalStream(file.inode) ? "it is a socket, and not a local stream" : null;
    }

    /** A name that will mean the same to the process that recovers the spool, which /dev/stdout would not. */
    private String pathOf(WriteHandle handle, FileStatus file) throws IOException {
        String path = handle.descriptor.path;
        if (!file.isRegular()) {
            return handle.descriptor.target.label;
        }
        if (path == null || !handle.seenOpening || path.startsWith("/dev/") || path.startsWith("/proc/")) {
            return kernel.path(handle.descriptor.number);
        }
        return path;
    }
}
