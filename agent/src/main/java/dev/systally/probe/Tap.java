package dev.systally.probe;

import dev.systally.runtime.hook.Advice;
import dev.systally.weave.Point;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** An advice, the points where it may go, and what became of them. */
final class Tap {
    private static final ConcurrentHashMap<String, Integer> IDS = new ConcurrentHashMap<>();
    private static final AtomicInteger NEXT_ID = new AtomicInteger();

    final Advice advice;
    final Point[] points;
    final boolean required;

    /** The points whose class was seen without them. */
    final Set<Point> missing = ConcurrentHashMap.newKeySet();

    /** Whether its points name an interface, and stand for any class that implements or calls it. */
    boolean inAnyClass;

    volatile boolean found;

    /** Whether the framework was asked if it has the classes of these points. */
    volatile boolean searched;

    Tap(Advice advice, Point[] points, boolean required) {
        this.advice = advice;
        this.points = points.clone();
        this.required = required;
    }

    /** Puts the advice where rewritten code finds it. A key keeps its id, so attaching again takes no more of them. */
    int register(String place) {
        String key = place + advice.getClass().getName();
        if (!IDS.containsKey(key)) {
            IDS.putIfAbsent(key, NEXT_ID.getAndIncrement());
        }
        int id = IDS.getOrDefault(key, 0);
        advice.register(id);
        return id;
    }
}
