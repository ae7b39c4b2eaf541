package dev.systally.runtime.count;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Reads one stack, innermost frame first: which line is at fault, and which other frames are worth keeping. */
final class Frames {
    /** Frames kept next to the syscall, and on either side of the site. */
    private static final int CONTEXT = 3;

    private static final int MOST_PACKAGES = 20;
    private static final int MOST_CALLERS = 12;
    private static final String ENTITY_PROXY = "$HibernateProxy";

    private final StackTraceElement[] frames;

    /** Whether each frame is the application's, and does more than pass a call on. */
    private final boolean[] own;

    private int top;
    private int site = -1;

    Frames(StackTraceElement[] stack) {
        frames = stack.clone();
        own = new boolean[frames.length];
        while (top < frames.length && CodeOwner.isAgent(frames[top].getClassName())) {
            top++;
        }
        for (int i = top; i < frames.length; i++) {
            own[i] = CodeOwner.isWrittenByApplication(frames[i]);
        }
        Relays.clear(frames, own);
        disownStrangers();
        int library = -1;
        for (int i = top; i < frames.length && site < 0; i++) {
            if (own[i] || nameGetter(i)) {
                site = i;
            } else if (library < 0 && CodeOwner.isLibrary(frames[i].getClassName())) {
                library = i;
            }
        }
        site = site < 0 ? Math.max(top, library) : site;
    }

    /** Unknown code that the application's own has called is a library's. */
    private void disownStrangers() {
        for (int i = top; i < frames.length; i++) {
            if (own[i] && HomePackages.have(frames[i].getClassName())) {
                Arrays.fill(own, 0, i, false);
                return;
            }
        }
    }

    /** Where a serialiser or a template has called a lazy entity, puts the entity's getter in its proxy's place. */
    private boolean nameGetter(int i) {
        int suffix = frames[i].getClassName().indexOf(ENTITY_PROXY);
        if (suffix < 0 || (i + 1 < frames.length && own[i + 1])) {
            return false;
        }
        frames[i] = SampledSite.frameOf(frames[i].getClassName().substring(0, suffix), frames[i].getMethodName());
        own[i] = true;
        return true;
    }

    boolean isEmpty() {
        return top == frames.length;
    }

    boolean isApplications() {
        return own[site];
    }

    String site() {
        return text(frames[site]);
    }

    /**
     * The same for each turn of a loop, and different for each caller of a shared method. It leaves out the JDK's frames,
     * which change as reflection warms up, and the depth of a recursion.
     */
    int callPath() {
        Set<StackTraceElement> distinct = new HashSet<>();
        for (int i = top; i < frames.length; i++) {
            if (own[i] || (i <= site && CodeOwner.isLibrary(frames[i].getClassName()))) {
                distinct.add(frames[i]);
            }
        }
        int hash = 0;
        for (StackTraceElement frame : distinct) {
            int mixed = frame.hashCode() * 0x9E3779B1;
            hash += mixed ^ (mixed >>> 15);
        }
        return hash;
    }

    /** Both ends of the way from the site to the syscall, where that enters each library, and the site's own callers. */
    List<String> kept() {
        boolean[] keep = new boolean[frames.length];
        for (int i = top; i < frames.length && i <= site + CONTEXT; i++) {
            // A framework called the site by reflection, and the frames of that say nothing.
            if (i > site && frames[i].getClassName().startsWith("jdk.internal.reflect.")) {
                break;
            }
            keep[i] = i < top + CONTEXT || i >= site - CONTEXT;
        }
        keepEntries(keep);
        for (int i = site + 1, callers = 0; i < frames.length && callers < MOST_CALLERS; i++) {
            keep[i] |= own[i];
            callers += own[i] ? 1 : 0;
        }
        List<String> stack = new ArrayList<>();
        for (int i = top; i < frames.length; i++) {
            if (keep[i] && i > top && !keep[i - 1]) {
                stack.add("...");
            }
            if (keep[i]) {
                stack.add(text(frames[i]));
            }
        }
        return List.copyOf(stack);
    }

    /** Keeps the outermost frame of the first run in each library's package. */
    private void keepEntries(boolean[] keep) {
        Set<String> seen = new HashSet<>();
        String inside = "";
        int outermost = -1;
        for (int i = top; i < (own[site] ? site : frames.length); i++) {
            String name = frames[i].getClassName();
            if (!CodeOwner.isLibrary(name) && !name.startsWith("jdk.internal.net.") && !name.startsWith("javax.")) {
                continue;
            }
            String family = familyOf(name);
            if (!family.equals(inside)) {
                inside = family;
                outermost = seen.size() < MOST_PACKAGES && seen.add(family) ? i : -1;
            }
            if (outermost >= 0) {
                keep[outermost] =
                        outermost < top + CONTEXT || (outermost >= site - CONTEXT && outermost <= site + CONTEXT);
                keep[i] = true;
                outermost = i;
            }
        }
    }

    /** The package, up to its third word: {@code org.hibernate.collection}. */
    private static String familyOf(String className) {
        int end = 0;
        for (int words = 0; words < 3 && className.indexOf('.', end + 1) > 0; words++) {
            end = className.indexOf('.', end + 1);
        }
        return className.substring(0, end);
    }

    /** Interned, since the sites of a process have most of their frames in common. */
    private static String text(StackTraceElement frame) {
        String file = frame.getFileName() == null ? "Unknown Source" : frame.getFileName();
        String line = frame.getLineNumber() < 0 ? "" : ":" + frame.getLineNumber();
        return (frame.getClassName() + '.' + frame.getMethodName() + '(' + file + line + ')').intern();
    }
}
