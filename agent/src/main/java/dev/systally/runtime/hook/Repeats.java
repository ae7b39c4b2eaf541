package dev.systally.runtime.hook;

import dev.systally.runtime.count.Outcomes;
import dev.systally.runtime.count.Syscall;
import dev.systally.runtime.fd.Descriptor;
import dev.systally.runtime.fd.OpenFlags;
import dev.systally.runtime.hook.NativeMethod.Subject;
import dev.systally.runtime.jvm.Platform;
import dev.systally.runtime.label.RecentPaths;
import dev.systally.runtime.label.Target;
import org.jspecify.annotations.Nullable;

/**
 * Tells the calls that go over old ground from those that do new work, which counts alone cannot: a thousand lookups
 * may be of one path or of a thousand. It only chooses the slot that a call is counted in.
 */
final class Repeats {
    /** Seeks within a block of this many bits could be served from one buffer. */
    private static final int BLOCK_BITS = 13;

    private Repeats() {}

    /** The slot for a call that carries no bytes, given the one that its result would put it in. */
    static int slotOf(Call call, Syscall syscall, int slot) {
        NativeMethod method = call.method;
        if (method.subject == Subject.PATH) {
            return syscall == method.syscall && isOneCall(method.rule) ? byPath(call, syscall, slot) : slot;
        }
        if (method.subject != Subject.DESCRIPTOR || slot != Outcomes.DONE) {
            return slot;
        }
        if (method.does(Effects.COMMIT | Effects.MAP)) {
            call.target().neverBatch();
        } else if (syscall == Syscall.SETSOCKOPT) {
            Lingering.optionSet(call);
        } else if (method.does(Effects.INSPECT) && (syscall == Syscall.STAT || syscall == Syscall.SEEK)) {
            return Outcomes.QUERY;
        } else if (syscall == Syscall.SEEK && method.syscalls.length == 1) {
            return seek(call.descriptor, call.at);
        }
        return slot;
    }

    /** The other rules for paths make several calls, and note their own repeats. */
    private static boolean isOneCall(CountingRule rule) {
        return rule == CountingRule.PLAIN
                || rule == CountingRule.STATUS
                || rule == CountingRule.LENGTH
                || rule == CountingRule.MODIFIED;
    }

    private static int seek(Descriptor file, long to) {
        if (to < 0) {
            return Outcomes.QUERY;
        }
        long from = file.lastSeek;
        file.lastSeek = to;
        // Going back to the very same place is for bytes that have changed, which no buffer could give.
        return to != from && to >> BLOCK_BITS == from >> BLOCK_BITS ? Outcomes.REPEAT : Outcomes.DONE;
    }

    private static int byPath(Call call, Syscall syscall, int slot) {
        if (call.method.does(Effects.CHANGE) || syscall == Syscall.MKDIR || syscall == Syscall.OPEN) {
            RecentPaths.changed(hashOf(call));
            if (syscall == Syscall.RENAME) {
                renamed(call, hashOf(call.object, call.at));
            }
        } else if (syscall == Syscall.STAT || syscall == Syscall.ACCESS || syscall == Syscall.READLINK) {
            return lookup(call, RecentPaths.ATTRIBUTES, slot);
        }
        return slot;
    }

    private static void renamed(Call call, int to) {
        RecentPaths.changed(to);
        Target before = RecentPaths.writtenAs(hashOf(call));
        if (before != null && before.isUnbatchable()) {
            // The cures know a synced file by its inode, so they leave it alone under its new name too.
            RecentPaths.written(to, before);
        }
    }

    /** Notes one question about the call's path. */
    static int lookup(Call call, int question, int slot) {
        call.lookups = call.own ? 0 : RecentPaths.asked(hashOf(call), question);
        return call.lookups <= 1 ? slot : slot == Outcomes.DONE ? Outcomes.REPEAT : Outcomes.FAILED_REPEAT;
    }

    /** Notes an open that succeeded, and returns its slot. */
    static int open(Call call) {
        if (call.own) {
            return Outcomes.DONE;
        }
        int path = hashOf(call);
        Target before = RecentPaths.writtenAs(path);
        if (call.opensWith(OpenFlags.DSYNC) || (before != null && before.isUnbatchable())) {
            call.target().neverBatch();
        }
        if (call.opensWith(OpenFlags.WRONLY | OpenFlags.RDWR)) {
            RecentPaths.written(path, call.target());
            call.target().openedToWrite(call.opensWith(OpenFlags.DSYNC));
        }
        if (call.opensWith(OpenFlags.EXCL | OpenFlags.TRUNC)) {
            RecentPaths.changed(path);
            return Outcomes.DONE;
        }
        return RecentPaths.asked(path, RecentPaths.CONTENT) > 1 ? Outcomes.REPEAT : Outcomes.DONE;
    }

    /** The target of the file that this call deletes, if the process has lately written it. */
    static @Nullable Target deleted(Call call) {
        return RecentPaths.writtenAs(hashOf(call));
    }

    private static int hashOf(Call call) {
        return hashOf(call.subject, call.number);
    }

    /** A string's hash, and for a C string what that would be if it is ASCII. It is 0 for a path that cannot be read. */
    private static int hashOf(@Nullable Object path, long address) {
        if (path != null || address <= 0) {
            String text = Call.text(path);
            return text == null ? 0 : text.hashCode();
        }
        int hash = 0;
        byte next;
        for (long at = address; (next = Platform.get().getByte(at)) != 0; at++) {
            hash = 31 * hash + next;
        }
        return hash;
    }
}
