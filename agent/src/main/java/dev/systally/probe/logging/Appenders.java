package dev.systally.probe.logging;

import dev.systally.runtime.count.CodeOwner;
import dev.systally.runtime.label.Appender;
import dev.systally.runtime.label.Clients;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * One framework's appenders by name. An appender that is configured anew goes on with the counts of its name. One that is
 * made for a client may have that client in its name and its file's, so it goes by another.
 */
final class Appenders {
    /** A sifting or routing appender can make a new name for every user. */
    static final int MOST_NAMES = 1024;

    private final String framework;
    private final ConcurrentHashMap<String, Appender> byName = new ConcurrentHashMap<>();

    /** The sifting or routing appender that this thread is in. */
    @SuppressWarnings("ThreadLocalUsage") // One for each framework.
    private final ThreadLocal<@Nullable Appender> router = new ThreadLocal<>();

    private volatile boolean hasRouters;

    Appenders(String framework) {
        this.framework = framework;
    }

    /** An appender that has no name goes by that of its class. */
    Appender of(@Nullable Object name, Object appender) {
        Appender outer = hasRouters ? router.get() : null;
        if (outer != null) {
            return remember(name, appender, outer);
        }
        Appender known = find(name, appender);
        if (known != null) {
            return known;
        }
        Appender made = named(name, appender);
        made.configured = made.name.equals(name);
        return remember(name, appender, made);
    }

    /** The same, but null for one that has neither started nor had an event, of whose origin nothing is known. */
    @Nullable
    Appender find(@Nullable Object name, Object appender) {
        Appender outer = hasRouters ? router.get() : null;
        return outer != null ? outer : byName.get(key(name, appender));
    }

    /** Notes an appender that starts, inside that method. The application's own code may start one for each user. */
    void starts(@Nullable Object name, Object appender, String method) {
        if (name != null
                && Clients.areHeard()
                && CodeOwner.isCalledByApplication(new Throwable().getStackTrace(), method)) {
            // A literal is its own canonical copy. The copy keeps any other name from becoming so.
            boolean literal = new String(((String) name).toCharArray()).intern() == name;
            Appender shown = literal ? Appender.of(framework, (String) name) : byClass(appender);
            shown.configured = false;
            remember(name, appender, shown);
        }
    }

    /** Gives a sifting or routing appender all that those inside it do. Returns false if the thread is in one already. */
    boolean enterRouter(@Nullable Object name, Object appender) {
        hasRouters = true;
        Clients.hear();
        if (router.get() != null) {
            return false;
        }
        Appender known = find(name, appender);
        router.set(known != null ? known : remember(name, appender, named(name, appender)));
        return true;
    }

    void leaveRouter() {
        router.set(null);
    }

    private Appender remember(@Nullable Object name, Object appender, Appender shown) {
        String key = key(name, appender);
        if (!byName.containsKey(key) && byName.size() < MOST_NAMES) {
            byName.put(key, shown);
        }
        return shown;
    }

    /** With no room to remember who made an appender, its name is not shown. */
    private Appender named(@Nullable Object name, Object appender) {
        return name == null || byName.size() >= MOST_NAMES ? byClass(appender) : Appender.of(framework, (String) name);
    }

    private Appender byClass(Object appender) {
        String name = appender.getClass().getName();
        return Appender.of(framework, name.substring(name.lastIndexOf('.') + 1));
    }

    private static String key(@Nullable Object name, Object appender) {
        return name == null ? appender.getClass().getName() : (String) name;
    }
}
