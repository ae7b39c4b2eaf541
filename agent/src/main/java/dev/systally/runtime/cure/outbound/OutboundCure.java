package dev.systally.runtime.cure.outbound;

import dev.systally.runtime.cure.CureSettings;
import dev.systally.runtime.hook.Cure;
import dev.systally.runtime.hook.Effects;

/** A cure that holds what sockets send, from one start to its stop. */
public abstract class OutboundCure extends Cure {
    /** A halt is the application's last resort. Like a kill, it does not wait for a peer that is slower than this. */
    private static final long HALT_PATIENCE_NANOS = 3_000_000_000L;

    private final Holders holders;
    private final CureSettings settings;

    protected OutboundCure(int slot, Holders holders, CureSettings settings) {
        super(slot, ~(Effects.POSITION | Effects.INSPECT | Effects.MAP | Effects.HEAR) & Effects.ALL);
        this.holders = holders;
        this.settings = settings;
        heedNativeCode();
    }

    /** Holds nothing from now on, and returns whether all was delivered in this time. */
    public final boolean drain(long patienceNanos) {
        return holders.drain(patienceNanos);
    }

    /** Follows a complete {@link #drain}. */
    public abstract void stop();

    /** After a stop, it goes on intercepting until every failure has been told. Returns how many have not. */
    public abstract int leave();

    @Override
    public final void release(boolean forGood) {
        if (forGood) {
            holders.refusal = "a call went unseen when the heap was full";
            holders.drain(Long.MAX_VALUE);
        } else {
            holders.deliverAll();
        }
    }

    protected final void heedNativeCode() {
        if (settings.mustHeedNativeCode()) {
            holders.refusal = "the application has native code, and batch.include does not name it";
        }
    }

    protected final void halting() {
        holders.drain(HALT_PATIENCE_NANOS);
    }
}
