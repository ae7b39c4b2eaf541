package dev.systally.runtime.batch.file;

import dev.systally.runtime.Call;
import dev.systally.runtime.Descriptor;
import dev.systally.runtime.Descriptors;
import dev.systally.runtime.Effects;
import dev.systally.runtime.Faults;
import dev.systally.runtime.Interceptor;
import dev.systally.runtime.NativeMethod;
import dev.systally.runtime.Platform;
import dev.systally.runtime.Rule;
import dev.systally.runtime.ThreadState;
import dev.systally.runtime.batch.BatchCounts;
import dev.systally.runtime.batch.Reason;
import dev.systally.runtime.count.Appender;
import dev.systally.runtime.count.Kind;
import dev.systally.runtime.count.Syscall;
import dev.systally.runtime.count.Target;
import dev.systally.runtime.count.Targets;
import java.io.FileDescriptor;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.ConcurrentHashMap;
import jdk.internal.vm.annotation.ForceInline;
import org.jspecify.annotations.Nullable;

/** Sees each native call: holds it if it is a small write to a hot target, or flushes what it could observe. */
public final class FileInterceptor extends Interceptor {
    private final Settings settings;
    private final Batches batches;
    private final Eligibility eligibility;
    private final Sinks sinks;
    private final Runnable beforeHalt;
    private final ConcurrentHashMap<Target, Heat> heats = new ConcurrentHashMap<>();
    private volatile boolean hadInput;

    /**
     * @param slots the address of {@code count} empty slots, to be kept until {@link #isEmpty} after a {@link #stop}
     * @param spooled whether they outlive the process
     */
    public FileInterceptor(Settings settings, long slots, int count, boolean spooled, Runnable beforeHalt) {
        this.settings = settings;
        this.batches = new Batches(settings, slots, count, spooled);
        this.eligibility = new Eligibility(settings);
        this.sinks = new Sinks(batches, eligibility);
        this.beforeHalt = beforeHalt;
        // Whatever this needs is loaded and linked now, and not inside a hook.
        FileStatus.of(0, ThreadState.current());
    }

    @Override
    @ForceInline
    public boolean ignores(NativeMethod method, Descriptor descriptor) {
        if (method.subject == NativeMethod.Subject.NONE
                || (descriptor.target == Targets.EVENTFD && descriptor.number > 0)) {
            // A selector's own calls.
            return true;
        }
        if (!descriptor.stream) {
            return method.is(NativeMethod.PLAIN_WRITE) && batches.isEmpty() && isLeftAlone(descriptor);
        }
        // A socket's calls matter only when a write could acknowledge what a file has not got yet.
        Syscall syscall = method.syscall;
        return descriptor.number > 0
                && syscall != null
                && !Barriers.copies(method, syscall)
                && (method.is(NativeMethod.READS) || !batches.holdsFiles());
    }

    /** Whether it was found unfit, and has never had to be told apart from a file that is batched. */
    private boolean isLeftAlone(Descriptor descriptor) {
        Handle handle = sinks.existing(descriptor);
        return handle != null && handle.refusedAs == descriptor.target && handle.sink == null;
    }

    @Override
    @ForceInline
    public boolean join(
            NativeMethod method,
            Descriptor descriptor,
            @Nullable Object subject,
            @Nullable Object array,
            long at,
            long size) {
        Handle handle = sinks.existing(descriptor);
        if (handle == null) {
            return false;
        }
        Sink sink = handle.sink;
        return sink != null
                && !(sink.hasReader && batches.holdsFiles())
                && sink.tryJoin(handle, method, subject, array, at, size);
    }

    /** The application may be logging that it is out of memory or stack. Its write must not fail for our sake. */
    @Override
    public boolean before(Call call) throws IOException {
        try {
            return dispatch(call);
        } catch (RuntimeException | Error e) {
            Faults.RING[Faults.count++ & Faults.MASK] = e;
            batches.flushAll(Reason.ORDER, call.thread);
            return false;
        }
    }

    private boolean dispatch(Call call) throws IOException {
        NativeMethod method = call.method;
        Syscall syscall = method.syscall;
        if (syscall == null) {
            beforeProcessCall(call);
            return false;
        }
        if (batches.holdsFiles() && Barriers.acknowledges(call, syscall)) {
            batches.flushBeforeAcknowledgement();
        }
        if (!batches.isEmpty() && Barriers.copies(method, syscall)) {
            flushSource(call);
        }
        if (call.descriptor.number < 0) {
            if (!batches.isEmpty() && (syscall == Syscall.MSYNC || Barriers.observesAnyFile(method, syscall))) {
                batches.flushRegularFiles(syscall == Syscall.MSYNC ? Reason.SYNC : Reason.OBSERVE);
            }
            return false;
        }
        if (!mayBeHeldFor(call.descriptor) || Barriers.wakesSelector(call)) {
            return false;
        }
        Handle handle = sinks.handleOf(call.descriptor);
        try {
            if (method.is(NativeMethod.PLAIN_WRITE)) {
                return write(handle, call);
            }
            if (method.rule == Rule.CLOSE || method.rule == Rule.ADOPT) {
                close(handle, call);
            } else {
                observe(handle, call, syscall);
            }
            return false;
        } finally {
            if (handle.unused) {
                handle.unused = false;
            }
        }
    }

    private static boolean mayBeHeldFor(Descriptor descriptor) {
        Kind kind = descriptor.target.kind;
        return (kind == Kind.FILE || kind == Kind.LOG || kind == Kind.CONSOLE) && !descriptor.stream;
    }

    private void beforeProcessCall(Call call) {
        if (call.method.does(Effects.SPAWN)) {
            batches.flushAll(Reason.PROCESS, call.thread);
        } else if (call.method.does(Effects.HALT)) {
            call.thread.agent++;
            try {
                beforeHalt.run();
            } catch (RuntimeException | Error e) {
                // Nothing may keep the JVM from halting. The bytes are in the spool.
                Faults.RING[Faults.count++ & Faults.MASK] = e;
            } finally {
                call.thread.agent--;
            }
        }
    }

    private void flushSource(Call call) {
        Descriptor source = call.object instanceof FileDescriptor
                ? Descriptors.find(Platform.get().number((FileDescriptor) call.object))
                : null;
        Sink sink = source != null && mayBeHeldFor(source) ? sinks.sinkOf(sinks.handleOf(source), call.thread) : null;
        if (sink == null) {
            batches.flushRegularFiles(Reason.OBSERVE);
        } else if (sink.file.isRegular() && sink.isHolding()) {
            sink.flush(Reason.OBSERVE);
        }
    }

    private boolean write(Handle handle, Call call) throws IOException {
        Heat heat = heatIfHot(handle, call);
        Sink sink = heat == null && batches.isEmpty() ? handle.sink : sinks.sinkOf(handle, call.thread);
        if (sink != null && sink.hasReader) {
            batches.flushBeforeAcknowledgement();
        }
        if (sink != null && (heat != null || sink.isHolding())) {
            return sink.write(handle, call, heat);
        }
        handle.throwFailure();
        if (sink != null) {
            sink.letThrough(call, Reason.ORDER);
        }
        return false;
    }

    /** Null unless a batch could begin with this write. */
    private @Nullable Heat heatIfHot(Handle handle, Call call) {
        // This is what turns a file into a log.
        handle.descriptor.targetFor(call.thread);
        Target target = handle.descriptor.target;
        if (handle.refusedAs == target || batches.isStopped()) {
            return null;
        }
        Heat heat = heats.get(target);
        if (heat == null) {
            BatchCounts counts = BatchCounts.of(handle.isLog() ? BatchCounts.LOGS : BatchCounts.FILES, target.label);
            Heat made = new Heat(counts, settings.delayNanos);
            heat = heats.putIfAbsent(target, made);
            heat = heat == null ? made : heat;
        }
        if (call.size > batches.largestWrite) {
            heat.sawLargeWrite();
            return null;
        }
        return heat.admits() && eligibility.mayAllow(handle, heat) ? heat : null;
    }

    private void close(Handle handle, Call call) {
        Sink.enter(call, eligibility.closes);
        if (batches.holdsFiles() && (handle.isConsole() || hasReader(handle.sink))) {
            batches.flushBeforeAcknowledgement();
        }
        sinks.close(handle);
    }

    private static boolean hasReader(@Nullable Sink sink) {
        return sink != null && sink.hasReader;
    }

    private void observe(Handle handle, Call call, Syscall syscall) throws IOException {
        if (handle.descriptor.number == 0) {
            if (hadInput && syscall.reads()) {
                Sink.enter(call, eligibility.awaitingInput);
            }
            batches.flushConsole(call.thread);
        }
        boolean commits = Barriers.commits(call.method, syscall);
        if (commits || syscall == Syscall.MMAP) {
            neverBatch(handle, call);
        }
        if (commits) {
            batches.flushRegularFiles(Reason.SYNC);
        }
        Sink sink = batches.isEmpty() ? handle.sink : sinks.sinkOf(handle, call.thread);
        if (hasReader(sink) && syscall.writes()) {
            batches.flushBeforeAcknowledgement();
        }
        if (sink != null && (sink.file.isRegular() || syscall.writes() || handle.descriptor.number > 2)) {
            sink.letThrough(call, syscall.writes() ? Reason.ORDER : syscall.reads() ? Reason.READ : Reason.OBSERVE);
        }
        if (handle.failure != null && Barriers.mayThrow(call.method)) {
            Sink.leave(call);
            handle.throwFailure();
        }
    }

    private void neverBatch(Handle handle, Call call) {
        try {
            Sink sink = sinks.sinkOf(handle, call.thread);
            if (sink != null) {
                Eligibility.DURABLE.add(sink.file.device, sink.file.inode);
            }
        } catch (RuntimeException | Error e) {
            // There is no telling now which file must be left alone.
            batches.stop();
            throw e;
        }
    }

    @Override
    public void after(Call call) throws IOException {
        Sink.leave(call);
        Descriptor descriptor = call.descriptor;
        Rule rule = call.method.rule;
        if (call.method.does(Effects.OPEN) && descriptor.number >= 0 && call.result >= 0) {
            descriptor.batch = Handle.opened(sinks, call);
        } else if (descriptor.number == 0 && call.result > 0 && call.method.syscall == Syscall.READ) {
            hadInput = true;
        } else if (rule == Rule.CLOSE && call.thrown == null && Barriers.mayThrow(call.method)) {
            // Only now, so that the descriptor is closed all the same. The cleaner has nobody to tell.
            Object state = descriptor.batch;
            if (state instanceof Handle && call.subject != null) {
                ((Handle) state).throwFailure();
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
    public boolean flushesBeforeSocketWrite() {
        return batches.holdsFiles();
    }

    /** Any batch may hold part of the event, since anyone may have begun the one that the appender joined. */
    @Override
    public void errorLogged(Appender appender) {
        batches.flushAll(Reason.ERROR, ThreadState.current());
    }

    /**
     * Writes through from now on, and waits a while for what is held to be delivered.
     *
     * @return a sentence for each run of bytes that has not arrived
     */
    public List<String> stop(String whereTheRestIs) {
        batches.stop();
        List<Batch> left = batches.drain();
        List<String> sentences = takeLosses();
        for (Batch batch : left) {
            sentences.add(
                    batch.label() + " is not taking writes. " + batch.unsent() + " bytes for it " + whereTheRestIs);
        }
        if (batches.isEmpty()) {
            sinks.forget();
        }
        return sentences;
    }

    /** A sentence for each flush that has failed since the last time. */
    public List<String> takeLosses() {
        return sinks.takeLosses();
    }

    public boolean isEmpty() {
        return batches.isEmpty();
    }
}
