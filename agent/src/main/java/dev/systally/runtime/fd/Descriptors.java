package dev.systally.runtime.fd;

import dev.systally.runtime.label.Route;
import dev.systally.runtime.label.Target;
import dev.systally.runtime.label.Targets;
import dev.systally.runtime.request.Request;
import dev.systally.runtime.request.ThreadState;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import jdk.internal.vm.annotation.ForceInline;
import org.jspecify.annotations.Nullable;

/** The open descriptors by number. The kernel hands out the lowest free number, so the table stays dense. */
public final class Descriptors {
    private static final int PAGE_BITS = 10;
    private static final int PAGE = 1 << PAGE_BITS;
    private static final int PAGES = 1 << 11;

    /** A connection this idle will not turn its held calls into a request soon. */
    private static final long HOLD_NANOS = 10_000_000_000L;

    private static final AtomicReferenceFieldUpdater<Place, @Nullable Descriptor> OPEN =
            AtomicReferenceFieldUpdater.newUpdater(Place.class, Descriptor.class, "open");

    private static final AtomicReferenceArray<Place @Nullable []> TABLE = new AtomicReferenceArray<>(PAGES);

    /** The first page, which is all that most processes use, is found without the table. */
    private static final Place[] FIRST = page(0);

    private static String ownJar = "";

    private Descriptors() {}

    @ForceInline
    public static @Nullable Descriptor find(int number) {
        return number >>> PAGE_BITS == 0 ? FIRST[number & (PAGE - 1)].open : findHigh(number);
    }

    private static @Nullable Descriptor findHigh(int number) {
        Place[] page = number >>> PAGE_BITS < PAGES ? TABLE.get(number >>> PAGE_BITS) : null;
        return page == null ? null : page[number & (PAGE - 1)].open;
    }

    public static Descriptor of(int number, ThreadState thread, Descriptor otherwise) {
        Descriptor known = find(number);
        if (known != null) {
            return known;
        }
        // The agent's own descriptors are not worth a syscall or a target each.
        boolean worthAsking = (thread.agent == 0 || number <= 2) && number >>> PAGE_BITS < PAGES;
        return worthAsking ? ask(number, thread, otherwise.target) : otherwise;
    }

    /** Asks /proc, once, about a descriptor that was inherited or that native code opened. */
    private static Descriptor ask(int number, ThreadState thread, Target otherwise) {
        String link;
        thread.agent++;
        try {
            link = Files.readSymbolicLink(Paths.get("/proc/self/fd/" + number)).toString();
        } catch (IOException | RuntimeException | LinkageError e) {
            link = null;
        } finally {
            thread.agent--;
        }
        return learn(new Descriptor(number, targetOf(number, link, otherwise), link, false));
    }

    /** Returns the one that stands: another thread may have learnt it first, or closed it and opened another. */
    public static Descriptor learn(Descriptor learnt) {
        int number = learnt.number;
        learnt.own = ownJar.equals(learnt.path);
        if (number >>> PAGE_BITS >= PAGES || OPEN.compareAndSet(place(number), null, learnt)) {
            return learnt;
        }
        Descriptor first = find(number);
        return first == null ? learnt : first;
    }

    private static Target targetOf(int number, @Nullable String link, Target otherwise) {
        if (number <= 2) {
            Target standard = number == 0 ? Targets.STDIN : number == 1 ? Targets.STDOUT : Targets.STDERR;
            if (link != null && link.startsWith("/dev/") && !link.startsWith("/dev/shm/")) {
                standard.neverBatch();
            }
            return standard;
        } else if (link == null) {
            return otherwise;
        } else if (link.startsWith("/")) {
            return Targets.file(link);
        } else if (link.startsWith("pipe:")) {
            return Targets.PIPE;
        } else if (link.startsWith("socket:")) {
            return Targets.UNNAMED_SOCKET;
        }
        return link.equals("anon_inode:[eventfd]") ? Targets.EVENTFD : Targets.UNNAMED_OTHER;
    }

    /** Replaces what is known of a number. */
    public static Descriptor put(Descriptor descriptor) {
        if (descriptor.number >>> PAGE_BITS < PAGES) {
            descriptor.own |= ownJar.equals(descriptor.path);
            place(descriptor.number).open = descriptor;
        }
        return descriptor;
    }

    public static void remove(Descriptor descriptor) {
        if (descriptor.number >>> PAGE_BITS < PAGES) {
            OPEN.compareAndSet(place(descriptor.number), descriptor, null);
        }
    }

    private static Place place(int number) {
        return page(number)[number & (PAGE - 1)];
    }

    private static Place[] page(int number) {
        Place[] page;
        while ((page = TABLE.get(number >>> PAGE_BITS)) == null) {
            Place[] made = new Place[PAGE];
            for (int i = 0; i < PAGE; i++) {
                made[i] = new Place();
            }
            TABLE.compareAndSet(number >>> PAGE_BITS, null, made);
        }
        return page;
    }

    public static List<Descriptor> all() {
        List<Descriptor> open = new ArrayList<>();
        for (int i = 0; i < PAGES; i++) {
            Place[] page = TABLE.get(i);
            for (int j = 0; page != null && j < PAGE; j++) {
                Descriptor descriptor = page[j].open;
                if (descriptor != null) {
                    open.add(descriptor);
                }
            }
        }
        return open;
    }

    /** Counts the calls that have waited too long on a connection or its request; at the end, all that still wait. */
    public static void sweep(boolean atEnd) {
        long now = System.nanoTime();
        for (Descriptor descriptor : all()) {
            Request request = descriptor.request;
            if (request != null) {
                request.settleIfOld(atEnd);
            } else if (!descriptor.holdsCalls()) {
                descriptor.heldSince = 0;
            } else if (atEnd || (descriptor.heldSince != 0 && now - descriptor.heldSince > HOLD_NANOS)) {
                descriptor.release(Route.BACKGROUND);
            } else if (descriptor.heldSince == 0) {
                descriptor.heldSince = now;
            }
        }
    }

    /** Forgets every descriptor, since closes go unseen while the hooks are off. */
    public static void reset(String agentJar) {
        ownJar = agentJar;
        for (int i = 0; i < PAGE; i++) {
            FIRST[i].open = null;
        }
        for (int i = 1; i < PAGES; i++) {
            TABLE.set(i, null);
        }
    }

    /** A hook reads this in half the instructions that an atomic array takes. */
    private static final class Place {
        volatile @Nullable Descriptor open;
    }
}
