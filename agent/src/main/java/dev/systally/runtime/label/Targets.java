package dev.systally.runtime.label;

import dev.systally.collector.term.Kind;
import java.net.InetAddress;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Finds or makes targets. Each family has its own cap, so that a flood of files leaves room for a new socket. */
public final class Targets {
    public static final Target STDIN = new Target(Kind.CONSOLE, "stdin", null);
    public static final Target STDOUT = new Target(Kind.CONSOLE, "stdout", null);
    public static final Target STDERR = new Target(Kind.CONSOLE, "stderr", null);
    public static final Target PIPE = new Target(Kind.PIPE, "pipe", null);
    public static final Target UDP = new Target(Kind.SOCKET, "udp", null);
    public static final Target EVENTFD = new Target(Kind.OTHER, "eventfd", null);
    public static final Target THREAD = new Target(Kind.OTHER, "thread", null);
    public static final Target PROCESS = new Target(Kind.OTHER, "process", null);
    public static final Target JARS = new Target(Kind.FILE, "*.jar", null);

    /** For the calls on jars that a route makes in request after request. */
    public static final Target RECURRING_JARS = new Target(Kind.FILE, "recurring:*.jar", null);

    // For calls that have no target of their own, such as a stat by path.
    public static final Target UNNAMED_FILE = new Target(Kind.FILE, "", null);
    public static final Target UNNAMED_SOCKET = new Target(Kind.SOCKET, "", null);
    public static final Target UNNAMED_OTHER = new Target(Kind.OTHER, "", null);

    private static final Map<Kind, Target> PAST_A_CAP = pastACap();
    private static final Target CLASSES = new Target(Kind.FILE, "*.class", null);

    /** WildFly reads hundreds as it starts, each in a folder of its own. They would take every file's place. */
    private static final Target MODULES = new Target(Kind.FILE, "*/module.xml", null);

    private static final int MAX_FILES = 256;
    private static final int MAX_FILES_IN_A_FOLDER = 32;
    private static final int RECENT_FILES = 64;
    private static final int MAX_LISTENERS = 32;
    private static final int MAX_PEERS = 96;
    private static final int MAX_PORTS_OF_A_HOST = 32;
    private static final int MAX_PEER_GROUPS = 32;

    private static final ConcurrentHashMap<String, Target> FILES = new ConcurrentHashMap<>();
    private static final ConcurrentHashMap<String, AtomicInteger> FOLDERS = new ConcurrentHashMap<>();
    private static final ConcurrentHashMap<String, Target> LISTENERS = new ConcurrentHashMap<>();
    private static final ConcurrentHashMap<String, Target> PEERS = new ConcurrentHashMap<>();
    private static final ConcurrentHashMap<String, AtomicInteger> HOSTS = new ConcurrentHashMap<>();
    private static final ConcurrentHashMap<String, Target> PEER_GROUPS = new ConcurrentHashMap<>();

    /** By the length of the path. A file that is opened for each request is nearly always like the one before. */
    private static volatile @Nullable Opened[] recentFiles = new Opened[RECENT_FILES];

    private Targets() {}

    private static Map<Kind, Target> pastACap() {
        Map<Kind, Target> others = new HashMap<>();
        for (Kind kind : Kind.values()) {
            others.put(kind, new Target(kind, "(other)", null));
        }
        return others;
    }

    public static Target unnamed(Kind kind) {
        return kind == Kind.FILE ? UNNAMED_FILE : kind == Kind.SOCKET ? UNNAMED_SOCKET : UNNAMED_OTHER;
    }

    /** Makes one for calls that were counted in libc. Its maker keeps it. */
    public static Target inLibc(Kind kind, String label) {
        return new Target(kind, label, null);
    }

    /** Stands for the targets past a cap. */
    public static Target other(Kind kind) {
        return Objects.requireNonNull(PAST_A_CAP.get(kind));
    }

    /** The target of an absolute path. */
    public static Target file(String path) {
        return find(path).openedAt(path);
    }

    /** The same for a path that is opened for writing. A jar that is being made is a file like any other. */
    public static Target written(String path) {
        if (!path.endsWith(".jar")) {
            return file(path);
        }
        String label = FileNames.opened(path);
        Target known = FILES.get(label);
        return (known == null ? newFile(label) : known).openedAt(path);
    }

    private static Target find(String path) {
        @Nullable Opened[] recent = recentFiles;
        int place = path.length() & (recent.length - 1);
        Opened last = recent[place];
        if (last != null && PathLabel.foldAlike(last.path, path)) {
            return last.target;
        }
        Target classes = classesAt(path);
        if (classes != null) {
            return classes;
        }
        if (path.endsWith("/module.xml")) {
            return MODULES;
        }
        String label = FileNames.opened(path);
        Target known = FILES.get(label);
        if (known == null) {
            return newFile(label);
        }
        recent[place] = new Opened(path, known);
        return known;
    }

    private static Target newFile(String label) {
        // Names can vary in ways that folding does not see. A crowded folder gives them away, and so does its parent.
        int end = label.length();
        while (FILES.size() < MAX_FILES && (end = label.lastIndexOf('/', end - 1)) > 0) {
            if (entriesOf(FOLDERS, label.substring(0, end)) >= MAX_FILES_IN_A_FOLDER) {
                return intern(FILES, MAX_FILES, Kind.FILE, label.substring(0, end) + "/*");
            }
        }
        if (FILES.size() < MAX_FILES) {
            noteNewIn(label);
            return intern(FILES, MAX_FILES, Kind.FILE, label);
        }
        Target folder = FILES.get(label.substring(0, label.lastIndexOf('/') + 1) + "*");
        return folder == null ? other(Kind.FILE) : folder;
    }

    private static int entriesOf(ConcurrentHashMap<String, AtomicInteger> parents, String parent) {
        AtomicInteger entries = parents.get(parent);
        return entries == null ? 0 : entries.get();
    }

    /** Returns how many the parent has now. */
    private static int addEntry(ConcurrentHashMap<String, AtomicInteger> parents, String parent) {
        AtomicInteger entries = parents.putIfAbsent(parent, new AtomicInteger(1));
        return entries == null ? 1 : entries.incrementAndGet();
    }

    /** Counts a new entry in its folder and, if that folder is new too, in the one above. */
    private static void noteNewIn(String label) {
        for (int end = label.lastIndexOf('/'); end > 0; end = label.lastIndexOf('/', end - 1)) {
            if (addEntry(FOLDERS, label.substring(0, end)) > 1) {
                return;
            }
        }
    }

    /** The shared target of all jars or of all class files, if this path is one of them. */
    public static @Nullable Target classesAt(String path) {
        return path.endsWith(".jar") ? JARS : path.endsWith(".class") ? CLASSES : null;
    }

    /** {@code tcp:in:8080}, or the like for a Unix domain socket. */
    public static Target listener(String label) {
        return intern(LISTENERS, MAX_LISTENERS, Kind.SOCKET, label);
    }

    /**
     * Such as {@code tcp:out:10.0.0.7:5432}. No name is looked up. Past the cap, what varies is folded: the port of a host
     * that hands out new ones, as an FTP server does, and else the address.
     */
    public static Target peer(String protocol, InetAddress address, int port) {
        String text = address.getHostAddress();
        String host = protocol + ":out:" + (text.indexOf(':') < 0 ? text : '[' + text + ']');
        String label = host + ':' + port;
        Target known = PEERS.get(label);
        if (known != null) {
            return known;
        } else if (PEERS.size() < MAX_PEERS) {
            addEntry(HOSTS, host);
            return peer(label);
        }
        String group = entriesOf(HOSTS, host) >= MAX_PORTS_OF_A_HOST ? host + ":*" : protocol + ":out:*:" + port;
        return intern(PEER_GROUPS, MAX_PEER_GROUPS, Kind.SOCKET, group);
    }

    public static Target peer(String label) {
        return intern(PEERS, MAX_PEERS, Kind.SOCKET, label);
    }

    private static Target intern(ConcurrentHashMap<String, Target> family, int max, Kind kind, String label) {
        Target known = family.get(label);
        if (known != null) {
            return known;
        }
        if (family.size() >= max) {
            return other(kind);
        }
        Target made = new Target(kind, label, null);
        known = family.putIfAbsent(label, made);
        return known == null ? made : known;
    }

    public static void reset() {
        RecentPaths.reset();
        FILES.clear();
        FOLDERS.clear();
        LISTENERS.clear();
        PEERS.clear();
        HOSTS.clear();
        PEER_GROUPS.clear();
        recentFiles = new Opened[RECENT_FILES];
    }

    private static final class Opened {
        final String path;
        final Target target;

        Opened(String path, Target target) {
            this.path = path;
            this.target = target;
        }
    }
}
