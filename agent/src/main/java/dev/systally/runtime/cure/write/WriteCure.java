package dev.systally.runtime.cure.write;

import dev.systally.runtime.cure.Cursor;
import dev.systally.runtime.cure.DurableFiles;
import dev.systally.runtime.cure.FileKernel;
import dev.systally.runtime.cure.Reason;
import dev.systally.runtime.fd.Descriptor;
import dev.systally.runtime.fd.Descriptors;
import dev.systally.runtime.fd.OpenFlags;
import dev.systally.runtime.hook.Call;
import dev.systally.runtime.hook.CountingRule;
import dev.systally.runtime.hook.Cure;
import dev.systally.runtime.hook.Effects;
import dev.systally.runtime.hook.NativeMethod;
import dev.systally.runtime.jvm.Faults;
import dev.systally.runtime.jvm.Platform;
import dev.systally.runtime.request.ThreadState;
import java.io.FileDescriptor;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import jdk.internal.vm.annotation.ForceInline;
import org.jspecify.annotations.Nullable;

/** Sees each native call: holds it if it is a small write to a hot target, or flushes what it could observe. */
public final class WriteCure extends Cure {
    private final FileBatches batches;
    private final Eligibility eligibility;
    private final OpenFiles files;
    private final Lookups lookups;
    private final Runnable beforeHalt;
    private volatile boolean hadInput;

    public WriteCure(int slot, WriteSettings settings, FileKernel kernel, Runnable beforeHalt) throws IOException {
        super(slot, ~(Effects.FIND | Effects.WAIT | Effects.HEAR) & Effects.ALL);
        this.batches = new FileBatches(settings, kernel);
        this.eligibility = new Eligibility(settings, kernel);
        this.files = new OpenFiles(slot, batches, eligibility);
        this.lookups = new Lookups(batches, kernel);
        this.beforeHalt = beforeHalt;
    }

    @Override
    @ForceInline
    public long glance(
            ThreadState thread,
            NativeMethod method,
            Descriptor descriptor,
            @Nullable Object subject,
            @Nullable Object array,
            long at,
            long size,
            long flags) {
        if (method.does(Effects.COPY) || descriptor.number <= 0) {
            return LOOK;
        } else if (method.is(NativeMethod.PLAIN_READ) && descriptor.onlyReads() && batches.isEmpty()) {
            return PASS;
        } else if (descriptor.stream || !Barriers.mayBeHeldFor(descriptor)) {
            // These matter only when they could acknowledge what a file has not got yet.
            return method.does(Effects.WRITE | Effects.SIGNAL) && batches.holdsFiles() ? LOOK : PASS;
        }
        WriteHandle handle = files.existing(descriptor);
        if (handle == null) {
            return LOOK;
        }
        OpenFile file = handle.open;
        if (!method.does(Effects.WRITE)) {
            return seesNothing(method, handle, file) ? PASS : LOOK;
        } else if (file == null) {
            // It was found unfit, and has never had to be told apart from a file that is batched.
            return handle.refusedAs == descriptor.target && batches.isEmpty() ? PASS : LOOK;
        }
        boolean joined = method.is(NativeMethod.PLAIN_WRITE)
                && !(file.hasReader && batches.holdsFiles())
                && file.tryJoin(handle, thread, method, subject, array, at, size, flags);
        return joined ? size : LOOK;
    }

    /** A cursor keeps a read or a seek from moving the position under a batch that is about to begin. */
    @ForceInline
    private boolean seesNothing(NativeMethod method, WriteHandle handle, @Nullable OpenFile file) {
        Cursor cursor = Cursor.of(handle.descriptor);
        if (cursor != null && !method.does(Effects.READ) && cursor.position() != Cursor.NOT_KEPT) {
            return true;
        }
        return (handle.onlyReads || (cursor != null && handle.has(OpenFlags.RDWR)))
                && (file == null ? batches.isEmpty() : !file.isHolding());
    }

    /** The application may be logging that it is out of memory or stack. Its write must not fail for our sake. */
    @Override
    public boolean before(Call call) throws IOException {
        try {
            if (!batches.isEmpty()) {
                flushWhatItCouldTell(call);
            }
            if (call.method.does(Effects.HALT)) {
                halting(call.thread);
            }
            if (call.descriptor.number < 0) {
                return call.method.does(Barriers.TOUCHES_ANY_FILE | Effects.COMMIT) && lookups.before(call);
            }
            return Barriers.mayBeHeldFor(call.descriptor) && onFile(call);
        } catch (RuntimeException | Error e) {
            Faults.add(e);
            batches.flushAll(Reason.ORDER, call.thread);
            return false;
        }
    }

    /** The barriers that reach beyond the call's own descriptor. */
    private void flushWhatItCouldTell(Call call) throws IOException {
        NativeMethod method = call.method;
        if (method.does(Effects.SPAWN)) {
            batches.flushAll(Reason.PROCESS, call.thread);
            batches.throwIfAFailureCouldBeAcknowledged(call);
        } else if (method.does(Effects.NATIVE)) {
            batches.flushRegularFiles(Reason.OBSERVE);
            batches.flushConsole(Reason.OBSERVE, call.thread);
        } else if (batches.holdsFiles() && Barriers.acknowledges(method, call.descriptor)) {
            if (method.does(Effects.CLOSE)) {
                // To throw would leave it open.
                batches.flushFiles(Reason.ACKNOWLEDGE);
            } else {
                batches.flushBeforeAcknowledgement(call);
            }
        }
        if (method.does(Effects.COPY)) {
            flushSource(call);
        }
    }

    private void halting(ThreadState thread) {
        thread.agent++;
        try {
            beforeHalt.run();
        } catch (RuntimeException | Error e) {
            // Nothing may keep the JVM from halting. The bytes are in the spool.
            Faults.add(e);
        } finally {
            thread.agent--;
        }
    }

    private void flushSource(Call call) throws IOException {
        Descriptor source = call.object instanceof FileDescriptor
                ? Descriptors.find(Platform.get().number((FileDescriptor) call.object))
                : null;
        OpenFile file = source != null && Barriers.mayBeHeldFor(source) ? files.fileOf(files.handleOf(source)) : null;
        if (file == null) {
            batches.flushRegularFiles(Reason.OBSERVE);
        } else if (file.status.isRegular() && file.isHolding()) {
            file.letThrough(call, Reason.OBSERVE);
            CallsInProgress.leave(call);
        }
    }

    private boolean onFile(Call call) throws IOException {
        NativeMethod method = call.method;
        if (!method.does(Barriers.TOUCHES_FILE | Effects.CLOSE)) {
            return false;
        }
        WriteHandle handle = files.handleOf(call.descriptor);
        try {
            if (method.is(NativeMethod.PLAIN_WRITE)) {
                return write(handle, call);
            }
            if (method.rule == CountingRule.CLOSE || method.rule == CountingRule.ADOPT) {
                close(handle, call);
            } else if (call.descriptor.cursor != null
                    && (method.rule == CountingRule.SEEK || method.rule == CountingRule.SKIP)) {
                OpenFile file = handle.open;
                if (file != null) {
                    file.beforeSeek(handle, call);
                }
            } else if (method.is(NativeMethod.PLAIN_READ) && readsBack(handle, call)) {
                return true;
            } else {
                observe(handle, call);
            }
            return false;
        } catch (IOException told) {
            batches.endThoseKnownToHaveFailed();
            throw told;
        } finally {
            if (handle.unused) {
                handle.unused = false;
            }
        }
    }

    private static boolean readsBack(WriteHandle handle, Call call) {
        OpenFile file = handle.open;
        return file != null && file.isHolding() && file.readBack(handle, call);
    }

    private boolean write(WriteHandle handle, Call call) throws IOException {
        if (handle.makesTheFile == null) {
            handle.writtenAtFirst += call.size;
        }
        Payoff payoff = batches.isStopped() ? null : eligibility.payoffIfHot(handle, call);
        OpenFile file = payoff == null && batches.isEmpty() ? handle.open : files.fileOf(handle);
        if (file != null && file.hasReader) {
            batches.flushBeforeAcknowledgement(call);
        }
        if (file != null && (payoff != null || file.isHolding())) {
            return file.write(handle, call, payoff);
        }
        handle.throwUntold(call.thread);
        if (file != null) {
            file.letThrough(call, Reason.ORDER);
        }
        return false;
    }

    private void close(WriteHandle handle, Call call) {
        eligibility.closes.enter(call);
        if (batches.holdsFiles() && (handle.isConsole() || hasReader(handle.open))) {
            batches.flushFiles(Reason.ACKNOWLEDGE);
        }
        files.close(handle);
    }

    private static boolean hasReader(@Nullable OpenFile file) {
        return file != null && file.hasReader;
    }

    private void observe(WriteHandle handle, Call call) throws IOException {
        boolean reads = call.method.does(Effects.READ);
        boolean writes = call.method.does(Effects.WRITE);
        if (handle.descriptor.number == 0) {
            if (hadInput && reads) {
                eligibility.awaitingInput.enter(call);
            }
            batches.flushConsole(Reason.READ, call.thread);
        }
        boolean commits = call.method.does(Effects.COMMIT);
        if (commits || call.method.does(Effects.MAP)) {
            neverBatch(handle);
        }
        if (commits) {
            batches.flushRegularFiles(Reason.SYNC);
        }
        OpenFile file = batches.isEmpty() ? handle.open : files.fileOf(handle);
        if (hasReader(file) && writes) {
            batches.flushBeforeAcknowledgement(call);
        }
        if (file != null && (file.status.isRegular() || writes || handle.descriptor.number > 2)) {
            file.letThrough(call, writes ? Reason.ORDER : reads ? Reason.READ : Reason.OBSERVE);
        }
        if (!call.method.is(NativeMethod.SILENT)) {
            handle.throwUntold(call.thread);
        }
        if (commits) {
            batches.throwIfAFailureCouldBeAcknowledged(call);
        }
    }

    private void neverBatch(WriteHandle handle) {
        try {
            OpenFile file = files.fileOf(handle);
            if (file != null) {
                DurableFiles.ALL.add(file.status);
            }
        } catch (RuntimeException | Error e) {
            // There is no telling now which file must be left alone.
            batches.stop();
            throw e;
        }
    }

    @Override
    public void after(Call call) throws IOException {
        CallsInProgress.leave(call);
        if (call.answered) {
            return;
        }
        Descriptor descriptor = call.descriptor;
        if (call.method.does(Effects.OPEN) && descriptor.number >= 0 && call.result >= 0) {
            descriptor.replaceCureState(slot, null, WriteHandle.opened(files, descriptor));
        } else if (call.method.rule == CountingRule.STATUS) {
            lookups.after(call);
        } else if (descriptor.number == 0 && call.result > 0 && call.method.does(Effects.READ)) {
            hadInput = true;
        } else if (call.method.rule == CountingRule.CLOSE
                && call.thrown == null
                && !call.method.is(NativeMethod.SILENT)) {
            // Only now, so that the descriptor is closed all the same. The cleaner has nobody to tell.
            WriteHandle handle = files.existing(descriptor);
            if (handle != null && handle.untold != null && call.subject != null) {
                try {
                    handle.throwUntold(call.thread);
                } finally {
                    batches.endThoseKnownToHaveFailed();
                }
            }
        }
    }

    @Override
    public void release(boolean forGood) {
        if (forGood) {
            batches.stop();
        }
        batches.flushAll(Reason.ORDER, null);
    }

    @Override
    public int offer(Descriptor descriptor, ByteBuffer source) {
        return batches.holdsFiles() ? NOT_YET : 0;
    }

    /** Any batch may hold part of the event, since anyone may have begun the one that the appender joined. */
    @Override
    public void errorLogged() {
        batches.flushAll(Reason.ERROR, ThreadState.current());
    }

    /**
     * Writes through from now on, and waits for what is held to be delivered or refused. Until it {@link #isEmpty}, it
     * must go on seeing calls.
     */
    public void stop(long patienceNanos) {
        batches.stop();
        for (FileBatch left : batches.drain(patienceNanos)) {
            if (!left.givenUp && !left.mentioned) {
                left.mentioned = true;
                files.sayLeft(left);
            }
        }
    }

    public boolean isStopped() {
        return batches.isStopped();
    }

    /** For when it has stopped and is empty. */
    public void close() {
        batches.timers.close();
        files.forget();
    }

    /** What the user should hear of since the last time, one sentence each. */
    public List<String> takeNews() {
        return files.takeNews();
    }

    /** Whether nothing is held, and no failure is left to tell the application of. */
    public boolean isEmpty() {
        return batches.isEmpty();
    }

    /** Whether bytes were left in the spool for recovery. */
    public boolean keepsBytes() {
        return batches.keepsBytes();
    }
}
