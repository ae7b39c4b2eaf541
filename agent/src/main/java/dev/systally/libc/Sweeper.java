package dev.systally.libc;

import dev.systally.runtime.hook.Cures;
import dev.systally.runtime.label.Route;
import dev.systally.runtime.tally.Blocks;
import dev.systally.runtime.tally.Tallies;
import dev.systally.runtime.tally.Tally;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.regex.Pattern;

/** Settles for the threads that do not do so themselves, and tells the JVM's own from the application's. */
public final class Sweeper {
    /** How the names of HotSpot's threads begin. The kernel keeps 15 characters of each. */
    private static final Pattern JVM_THREAD = Pattern.compile("VM Thread|VM Periodic|VM JFR|JFR |Safepoint Clean"
            + "|GC Thread#|G1 |ParGC Thread#|CMS |Shenandoah|[XZ](Worker|Director|Driver|Stat|Uncommitter|Unmapper)"
            + "|RuntimeWorker#|StrDedup|StringDedup|Reference Handl|Finalizer$|Native Heap Tri|ArchiveWorker"
            + "|C[12] CompilerThre|JVMCI|Sweeper thread|Service Thread|Monitor Deflati|Notification Th"
            + "|Signal Dispatch|Attach Listener|AsyncLog Thread");

    private static final Route JVM = new Route("", "(jvm)", false);

    private final Tallies tallies;

    public Sweeper(Tallies tallies) {
        this.tallies = tallies;
    }

    /** Brings the ledger up to date. */
    public void sweep() {
        // A cure counts its syscall just after making it, and outside any hook.
        int margin = Cures.areOn() ? 1 : 0;
        for (Tally tally : tallies.all()) {
            boolean gone = tally.idleRoute == null && !recognise(tally);
            tallies.sweep(tally, margin, gone);
        }
    }

    /** Returns false if the thread has ended. One that is still taking its block is left for the next sweep. */
    private static boolean recognise(Tally tally) {
        Thread known = tally.thread;
        int id = Blocks.threadId(tally.block);
        if (known != null) {
            tally.idleRoute = routeOf(known.getName());
        } else if (id != 0 && tally.block != Blocks.SHARED) {
            File task = new File("/proc/self/task/" + id);
            try (InputStream name = new FileInputStream(new File(task, "comm"))) {
                tally.idleRoute = routeOf(new String(name.readNBytes(32), StandardCharsets.ISO_8859_1));
            } catch (IOException e) {
                return task.exists();
            }
        }
        return true;
    }

    /** A native library's thread works for the application, so it is in the background like a Java one. */
    static Route routeOf(String threadName) {
        if (threadName.startsWith("systally-")) {
            return Route.AGENT;
        }
        return JVM_THREAD.matcher(threadName).lookingAt() ? JVM : Route.BACKGROUND;
    }
}
