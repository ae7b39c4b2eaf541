package dev.systally.runtime.hook;

import dev.systally.runtime.count.Cell;
import dev.systally.runtime.count.Cells;
import dev.systally.runtime.count.Lane;
import dev.systally.runtime.count.Outcomes;
import dev.systally.runtime.count.SamplePace;
import dev.systally.runtime.count.SampledSite;
import dev.systally.runtime.count.Syscall;
import dev.systally.runtime.fd.Descriptor;
import dev.systally.runtime.jvm.Platform;
import dev.systally.runtime.label.FileNames;
import dev.systally.runtime.label.Route;
import dev.systally.runtime.label.Target;
import dev.systally.runtime.label.Targets;
import dev.systally.runtime.request.Request;
import dev.systally.runtime.request.ThreadState;
import dev.systally.runtime.request.Watch;
import jdk.internal.vm.annotation.DontInline;
import jdk.internal.vm.annotation.ForceInline;
import org.jspecify.annotations.Nullable;

/**
 * Decides whose call it was, and counts it there, once. Each way in tells {@link ThreadState#counted}, on the thread that
 * makes the call, or {@code count=all} would add it again.
 */
public final class Ledger {
    private Ledger() {}

    /** Counts a read or write. A negative size is the result of one that failed. */
    static void io(Call call, Syscall syscall, long size) {
        Target target = syscall.writes() ? call.descriptor.targetFor(call.thread) : call.target();
        Request request = call.descriptor.isClient() && !call.own
                ? Turns.after(call.thread, call.descriptor, syscall, size)
                : call.descriptor.requestOr(call.thread);
        count(call, request, target, syscall, slotOf(size), Math.max(0, size));
    }

    @ForceInline
    static Target targetOf(ThreadState thread, Descriptor descriptor, NativeMethod method) {
        return method.is(NativeMethod.WRITES) && thread.appender != null
                ? descriptor.targetFor(thread)
                : descriptor.target;
    }

    /** Finds the call's lane, if nothing about its route is in doubt, and then counts the call for its request. */
    @ForceInline
    static @Nullable Lane enterLane(ThreadState thread, Descriptor descriptor, Target target, Syscall syscall) {
        return enterLane(thread, descriptor, descriptor.requestOr(thread), target, syscall);
    }

    @ForceInline
    private static @Nullable Lane enterLane(
            ThreadState thread, Descriptor descriptor, @Nullable Request request, Target target, Syscall syscall) {
        Route route = request != null ? request.openRoute() : descriptor.mayHold() ? null : Route.BACKGROUND;
        Lane lane = thread.lane(route, target, syscall);
        if (lane != null && request != null) {
            request.count(thread, 1);
        }
        return lane;
    }

    static int slotOf(long size) {
        return size >= 0 ? Outcomes.ofSize(size) : size == Call.WOULD_BLOCK ? Outcomes.WOULD_BLOCK : Outcomes.FAILED;
    }

    /** For a call that is all of its row, and carries no bytes. */
    @ForceInline
    static int slotOf(Syscall only, long result) {
        if (result < 0) {
            return slotOf(result);
        }
        return result == 0 && (only == Syscall.EPOLL_WAIT || only == Syscall.POLL) ? Outcomes.EMPTY : Outcomes.DONE;
    }

    /** Counts each syscall of the call's row, or the first alone if the call failed. */
    static void row(Call call) {
        Syscall[] syscalls = call.method.syscalls;
        if (call.result < 0 || syscalls.length == 1) {
            one(call, syscalls[0], slotOf(syscalls[0], call.result));
            return;
        }
        for (Syscall syscall : syscalls) {
            one(call, syscall, syscall == Syscall.EPOLL_WAIT ? slotOf(syscall, call.result) : Outcomes.DONE);
        }
    }

    static void times(Call call, Syscall syscall, long times) {
        for (long i = 0; i < times; i++) {
            one(call, syscall, Outcomes.DONE);
        }
    }

    static void one(Call call, Syscall syscall, int slot) {
        if (syscall == Syscall.MKDIR && !call.own) {
            FileNames.made(call.path());
        }
        Target target = call.target();
        if (call.subject != null && !call.own && call.method.subject == NativeMethod.Subject.PATH) {
            String path = Call.text(call.subject);
            Target classes = path == null ? null : Targets.classesAt(path);
            target = classes == null ? target : classes;
        }
        if (syscall == Syscall.UNLINK && slot == Outcomes.DONE && !call.own) {
            Target deleted = Repeats.deleted(call);
            target = deleted == null ? target : deleted;
        }
        on(call, target, syscall, call.own || syscall.carriesBytes() ? slot : Repeats.slotOf(call, syscall, slot));
    }

    /** Counts a call whose target no descriptor or path gives. */
    static void on(Call call, Target target, Syscall syscall, int slot) {
        count(call, call.descriptor.requestOr(call.thread), target, syscall, slot, 0);
    }

    /** Counts a call as {@code (background)}, with no lock, no sample and no look at any request. */
    static void forNobody(ThreadState thread, Target target, Syscall syscall) {
        thread.counted(syscall);
        addFor(null, thread, target, syscall, Outcomes.DONE, 0, 0);
    }

    /** The usual call is not timed, has a settled route, and is of a sort that its thread often makes. */
    private static void count(
            Call call, @Nullable Request request, Target target, Syscall syscall, int slot, long bytes) {
        call.thread.counted(syscall);
        boolean unusual = call.weight != 0 || call.own || SamplePace.isMilestone(call.lookups);
        Lane lane = unusual ? null : enterLane(call.thread, call.descriptor, request, target, syscall);
        if (lane == null) {
            countUnusual(call, request, target, syscall, slot, bytes);
        } else {
            lane.add(slot, bytes);
        }
    }

    @DontInline
    private static void countUnusual(
            Call call, @Nullable Request request, Target target, Syscall syscall, int slot, long bytes) {
        long nanos = call.nanos;
        call.nanos = 0;
        if (call.own) {
            add(call.thread, Route.AGENT, target, syscall, slot, bytes, nanos);
            return;
        }
        Descriptor descriptor = call.descriptor;
        if (descriptor.accepted && request != null && request.isEnded() && syscall.reads()) {
            // A server may look for the next request before it has left the last one's code.
            request = null;
        }
        Watch watch = request == null ? null : request.watch;
        if (watch != null && bytes > 0 && syscall.reads() && descriptor.isClient()) {
            watch.heard(descriptor);
        }
        Route route = routeOf(request, call.thread);
        target = JarCalls.targetOf(target, request);
        if (request == null && descriptor.holdsForRequest(syscall)) {
            descriptor.hold(target, syscall, slot, bytes, nanos, null);
        } else if (route != null) {
            Cell cell = add(call.thread, route, target, syscall, slot, bytes, nanos);
            SampledSite site = sample(call, request, target, syscall, cell.pace);
            if (site != null) {
                cell.saw(site);
            }
            WritePace.watch(call, cell, null, target, syscall);
        } else if (request != null) {
            SamplePace pace = SamplePace.of(request.shape(), target, syscall);
            SampledSite site = sample(call, request, target, syscall, pace);
            request.held(request.hold(target, syscall, slot, bytes, nanos, site), call.weight != 0);
            WritePace.watch(call, null, request, target, syscall);
        }
    }

    /** Counts a read that did not wait, on a connection that served no request when it began. */
    static void readBetweenRequests(Descriptor connection, Syscall syscall, int slot, long bytes) {
        if (connection.request == null && connection.holdsForRequest(syscall)) {
            connection.hold(connection.target, syscall, slot, bytes, 0, null);
        } else {
            addFor(connection.request, ThreadState.current(), connection.target, syscall, slot, bytes, 0);
        }
    }

    /**
     * Counts a syscall that batching made for the application: for the request that the descriptor or this thread is
     * serving, else as {@code (background)}.
     *
     * @param result the bytes carried, 0 where there are none, {@link Call#WOULD_BLOCK} or {@link Call#FAILED}
     */
    public static void flush(Descriptor descriptor, Target target, Syscall syscall, long result, long nanos) {
        ThreadState thread = ThreadState.current();
        thread.counted(syscall);
        Request request = thread.agent > 0 ? null : descriptor.requestOr(thread);
        addFor(
                request,
                thread,
                JarCalls.targetOf(target, request),
                syscall,
                slotOf(result),
                Math.max(0, result),
                nanos);
    }

    @DontInline
    private static void addFor(
            @Nullable Request request,
            ThreadState thread,
            Target target,
            Syscall syscall,
            int slot,
            long bytes,
            long nanos) {
        Route route = routeOf(request, thread);
        if (route != null) {
            add(thread, route, target, syscall, slot, bytes, nanos);
        } else if (request != null) {
            request.held(request.hold(target, syscall, slot, bytes, nanos, null), false);
        }
    }

    /** Counts a syscall that the agent made for itself through {@link Platform}. */
    public static void own(Target target, Syscall syscall) {
        ThreadState thread = ThreadState.current();
        thread.counted(syscall);
        add(thread, Route.AGENT, target, syscall, Outcomes.DONE, 0, 0);
    }

    /** Counts one call for the request, and returns the route if that is settled. */
    private static @Nullable Route routeOf(@Nullable Request request, ThreadState thread) {
        if (request == null) {
            return Route.BACKGROUND;
        }
        request.count(thread, 1);
        return request.routeOfCall();
    }

    private static Cell add(
            ThreadState thread, Route route, Target target, Syscall syscall, int slot, long bytes, long nanos) {
        Cell cell = Cells.of(route, target, syscall);
        cell.add(slot, 1);
        cell.add(Outcomes.BYTES, bytes);
        // Timed calls are a random sample, so the cells that they land in are the thread's busiest.
        if (nanos != 0) {
            cell.add(Outcomes.NANOS, nanos);
            // A lane would hide a route's calls on jars from JarCalls.
            if (target != Targets.JARS || route == Route.BACKGROUND) {
                thread.takeLane(cell);
            }
        }
        return cell;
    }

    private static @Nullable SampledSite sample(
            Call call, @Nullable Request request, Target target, Syscall syscall, SamplePace pace) {
        boolean record =
                pace.isRecord(call.lookups) || (request != null && !target.holdsClasses && request.wantsEveryLine());
        if (call.weight == 0 && !pace.isNew() && !record) {
            return null;
        }
        if (!SampledSite.isOn || (target.holdsClasses && !syscall.writes())) {
            pace.skip();
            return null;
        }
        if (!pace.isDue() && !record) {
            return null;
        }
        call.thread.agent++;
        try {
            SampledSite site = SampledSite.of(new Throwable().getStackTrace(), call.path());
            if (site != null) {
                site.lookups = call.lookups;
            }
            return site;
        } finally {
            call.thread.agent--;
        }
    }
}
