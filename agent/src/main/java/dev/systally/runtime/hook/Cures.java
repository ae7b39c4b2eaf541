package dev.systally.runtime.hook;

import dev.systally.collector.term.Kind;
import dev.systally.runtime.fd.Descriptor;
import dev.systally.runtime.fd.Descriptors;
import dev.systally.runtime.jvm.Faults;
import dev.systally.runtime.request.CureSlots;
import dev.systally.runtime.request.Request;
import dev.systally.runtime.request.ThreadState;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import jdk.internal.vm.annotation.ForceInline;
import org.jspecify.annotations.Nullable;

/** The cures that are on, in their order. Each call goes to those that want one of its effects. */
public final class Cures {
    /** Every row has this bit, so it sends every call to {@link Hooks}, which then lets it go. */
    private static final int HOOKS_OFF = Integer.MIN_VALUE;

    /** The effects that any cure wants. It is 0 while the agent only counts. */
    public static volatile int wanted = HOOKS_OFF;

    /** A change replaces it. */
    private static volatile Lineup lineup = new Lineup(new Cure[CureSlots.COUNT]);

    private Cures() {}

    /** Takes the place of any other in its slot. */
    public static synchronized void add(Cure cure) {
        set(cure.slot, cure);
    }

    public static synchronized void remove(Cure cure) {
        if (has(cure)) {
            set(cure.slot, null);
            cure.removed();
        }
    }

    public static boolean has(Cure cure) {
        return lineup.all[cure.slot] == cure;
    }

    private static void set(int slot, @Nullable Cure cure) {
        @Nullable Cure[] next = lineup.all.clone();
        next[slot] = cure;
        int effects = 0;
        for (Cure each : next) {
            effects |= each == null ? 0 : each.effects | Effects.UNSTATED;
        }
        // No call may miss a cure that another call has met.
        wanted |= effects;
        lineup = new Lineup(next);
        wanted = (wanted & HOOKS_OFF) | effects;
        Request.atEnd = effects == 0 ? null : new RequestEnding();
    }

    /** They go off at a detach, after which a method that was running at the time can still call in. */
    public static synchronized void turnHooks(boolean on) {
        wanted = on ? wanted & ~HOOKS_OFF : wanted | HOOKS_OFF;
    }

    static boolean hooksAreOff() {
        return wanted < 0;
    }

    public static boolean areOn() {
        return wanted > 0;
    }

    /** A call site of its own lets the JIT compilers inline each cure, with the row as a constant. */
    @ForceInline
    static long glance(
            ThreadState thread,
            NativeMethod method,
            Descriptor descriptor,
            @Nullable Object subject,
            @Nullable Object array,
            long at,
            long size,
            long flags) {
        Lineup cures = lineup;
        long answer = Cure.PASS;
        Cure cure = cures.first;
        if (cure != null && method.does(cure.effects)) {
            answer = cure.glance(thread, method, descriptor, subject, array, at, size, flags);
        }
        cure = cures.second;
        if (answer == Cure.PASS && cure != null && method.does(cure.effects)) {
            answer = cure.glance(thread, method, descriptor, subject, array, at, size, flags);
        }
        cure = cures.third;
        if (answer == Cure.PASS && cure != null && method.does(cure.effects)) {
            answer = cure.glance(thread, method, descriptor, subject, array, at, size, flags);
        }
        cure = cures.fourth;
        if (answer == Cure.PASS && cure != null && method.does(cure.effects)) {
            answer = cure.glance(thread, method, descriptor, subject, array, at, size, flags);
        }
        cure = cures.fifth;
        if (answer == Cure.PASS && cure != null && method.does(cure.effects)) {
            answer = cure.glance(thread, method, descriptor, subject, array, at, size, flags);
        }
        return answer;
    }

    @ForceInline
    static void passed(NativeMethod method, Kind kind) {
        for (Cure.Follower follower : lineup.followers) {
            follower.passed(method, kind);
        }
    }

    /** Returns whether one has answered. */
    static boolean before(Call call) throws IOException {
        if (call.method.does(Effects.UNSTATED)) {
            release(false);
            return false;
        }
        @Nullable Cure[] cures = lineup.all;
        for (Cure cure : cures) {
            if (cure != null && call.method.does(cure.effects)) {
                cure.notice(call);
            }
        }
        for (Cure cure : cures) {
            if (cure != null && call.method.does(cure.effects) && cure.before(call)) {
                return true;
            }
        }
        return false;
    }

    /** Each has its turn, even when an earlier one throws. */
    static void after(Call call) throws IOException {
        if (call.method.does(Effects.UNSTATED)) {
            passed(call.method, call.descriptor.target.kind);
            return;
        }
        IOException first = null;
        for (Cure cure : lineup.all) {
            try {
                if (cure != null && call.method.does(cure.effects)) {
                    cure.after(call);
                }
            } catch (IOException e) {
                first = first == null ? e : first;
            } catch (RuntimeException | Error e) {
                Faults.RING[Faults.count++ & Faults.MASK] = e;
            }
        }
        if (first != null) {
            throw first;
        }
    }

    static void release(boolean forGood) {
        for (Cure cure : lineup.all) {
            if (cure != null) {
                cure.release(forGood);
            }
        }
    }

    /** Returns the bytes that a cure has taken: all that remain, or 0. */
    public static int offer(int number, ByteBuffer source) {
        Descriptor descriptor = areOn() ? Descriptors.find(number) : null;
        if (descriptor == null) {
            return 0;
        }
        for (Cure cure : lineup.all) {
            int taken = cure == null ? 0 : cure.offer(descriptor, source);
            if (taken != 0) {
                return Math.max(0, taken);
            }
        }
        return 0;
    }

    /** For a logger's probe to call at the end of an event at ERROR or above. */
    public static void errorLogged() {
        for (Cure cure : lineup.all) {
            if (cure != null) {
                cure.errorLogged();
            }
        }
    }

    /** The cures by their slots, and again one by one for {@link #glance}. */
    private static final class Lineup {
        final @Nullable Cure[] all;
        final @Nullable Cure first;
        final @Nullable Cure second;
        final @Nullable Cure third;
        final @Nullable Cure fourth;
        final @Nullable Cure fifth;
        final Cure.Follower[] followers;

        Lineup(@Nullable Cure[] cures) {
            if (cures.length != 5) {
                throw new IllegalStateException("Each slot needs a field here, and a call in glance");
            }
            all = cures;
            first = cures[0];
            second = cures[1];
            third = cures[2];
            fourth = cures[3];
            fifth = cures[4];
            List<Cure.Follower> following = new ArrayList<>();
            for (Cure cure : cures) {
                if (cure instanceof Cure.Follower) {
                    following.add((Cure.Follower) cure);
                }
            }
            followers = following.toArray(new Cure.Follower[0]);
        }
    }

    private static final class RequestEnding implements Request.Listener {
        @Override
        public void ending(Request request) {
            for (Cure cure : lineup.all) {
                if (cure != null) {
                    cure.requestEnding(request);
                }
            }
        }
    }
}
