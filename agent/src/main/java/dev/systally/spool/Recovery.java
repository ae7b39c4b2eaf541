package dev.systally.spool;

import static dev.systally.runtime.cure.write.SpoolFormat.READER_GONE;
import static dev.systally.runtime.cure.write.SpoolFormat.TYPE_PIPE;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Delivers what dead processes left in a spool folder, and keeps an account of it for the user. */
public final class Recovery {
    /** Far longer than it takes a starting JVM to lock the spool that it has just created. */
    private static final long UNFINISHED_GRACE_MILLIS = 60_000;

    private final SpoolFolder folder;
    private final ConsoleRule consoles;
    private final List<String> delivered = new ArrayList<>();
    private final List<String> problems = new ArrayList<>();

    /** Why each file that would not take its bytes did not. */
    private final Map<String, String> stuck = new HashMap<>();

    private int inUse;

    private Recovery(SpoolFolder folder, ConsoleRule consoles) {
        this.consoles = consoles;
        this.folder = folder;
    }

    /**
     * For a JVM that is starting: recovers every spool in the folder, oldest first. Never call it while this process has a spool there: closing
     * any descriptor of a file drops the process's lock on it.
     *
     * @throws IOException if the folder itself is refused or unreadable
     */
    public static Recovery run(SpoolFolder folder) throws IOException {
        return run(
                folder,
                new ConsoleRule.AtStart(Invocation.current(), folder.isChosenByUser(), Invocation.agentIsInherited()));
    }

    /** The same for the command, which prints what was held for stdout and stderr only if it is asked to. */
    public static Recovery byHand(SpoolFolder folder, boolean print) throws IOException {
        return run(folder, new ConsoleRule.Always(print ? ConsoleRule.Action.PRINT : ConsoleRule.Action.PUT_ASIDE));
    }

    static Recovery run(SpoolFolder folder, ConsoleRule consoles) throws IOException {
        Recovery recovery = new Recovery(folder, consoles);
        for (Path entry : entriesOf(folder)) {
            recovery.visit(entry);
        }
        return recovery;
    }

    /** One sentence for each run of bytes that was put somewhere. */
    public List<String> delivered() {
        return delivered;
    }

    /** One sentence for each spool, or run of bytes in one, that was left in place. */
    public List<String> problems() {
        return problems;
    }

    /** How many spools were passed over because their process, or another recovery, is running. */
    public int inUse() {
        return inUse;
    }

    private static List<Path> entriesOf(SpoolFolder folder) throws IOException {
        List<Path> entries = new ArrayList<>();
        try {
            folder.check();
            try (DirectoryStream<Path> listing = Files.newDirectoryStream(folder.path())) {
                for (Path entry : listing) {
                    entries.add(entry);
                }
            }
        } catch (NoSuchFileException noFolder) {
            return entries;
        }
        Collections.sort(entries);
        return entries;
    }

    private void visit(Path entry) {
        try {
            if (entry.toString().endsWith(SpoolFolder.SPOOL_SUFFIX)) {
                recover(entry);
            } else if (entry.toString().endsWith(SpoolFolder.UNFINISHED_SUFFIX)) {
                removeIfAbandoned(entry);
            }
        } catch (OverlappingFileLockException ownSpool) {
            inUse++;
        } catch (IOException e) {
            // Gone since the listing means that its process exited, or that another recovery finished it.
            if (Files.exists(entry, NOFOLLOW_LINKS)) {
                String verb = e instanceof RefusedException ? "refused the spool " : "could not recover the spool ";
                problems.add(printable(verb + entry + " and left it in place: " + RefusedException.explain(e) + "."));
            }
        }
    }

    private void recover(Path path) throws IOException {
        folder.checkFile(path);
        try (FileChannel channel = FileChannel.open(path, READ, WRITE, NOFOLLOW_LINKS)) {
            if (channel.tryLock() == null) {
                inUse++;
                return;
            }
            Integer writers = folder.checkOpen(path, channel);
            DeadSpool spool = new DeadSpool(channel);
            // An application that reads every file under /tmp drops its own lock without knowing it.
            if (spool.header.writerIsRunning()) {
                inUse++;
            } else if (deliverAll(path, spool, writers)) {
                Files.deleteIfExists(path);
            } else {
                spool.wipeDelivered();
            }
        }
    }

    /** Returns whether nothing is left. */
    private boolean deliverAll(Path path, DeadSpool spool, @Nullable Integer writers) throws IOException {
        int problemsBefore = problems.size();
        for (HeldBytes held : spool.held()) {
            // Later bytes must not overtake those that a file has refused.
            String why = stuck.get(held.path);
            try {
                if (why == null) {
                    deliver(path, spool, held, writers);
                    spool.free(held);
                    continue;
                }
            } catch (IOException e) {
                why = RefusedException.explain(e);
                if (held.type != TYPE_PIPE) {
                    stuck.put(held.path, why);
                }
            }
            problems.add(printable("left the bytes for " + held.path + " in the spool " + path + ": " + why + "."));
        }
        return problems.size() == problemsBefore;
    }

    private void deliver(Path path, DeadSpool spool, HeldBytes held, @Nullable Integer writers) throws IOException {
        String source = " bytes that process " + spool.header.pid + " held for " + held.path;
        String doubt = held.sending ? " They were being written, so some may have arrived before." : "";
        try {
            if (held.type == TYPE_PIPE) {
                print(spool, held);
                delivered.add(printable("recovered " + held.bytes.length + source + "." + doubt));
                return;
            }
            try (TargetFile file = TargetFile.open(held, writers)) {
                int added = held.pieces.isEmpty()
                        ? new Delivery(spool, held, file).run()
                        : ScatteredDelivery.run(spool, held, file);
                if (added > 0) {
                    String where = file.renamedTo == null ? "" : ", which is now " + file.renamedTo;
                    delivered.add(printable("recovered " + added + source + where + "."));
                }
            }
        } catch (UndeliverableException e) {
            Path aside = AsideFile.write(path, held);
            delivered.add(printable("put the " + (held.bytes.length - held.delivered) + source + " in " + aside
                    + ", because " + e.getMessage() + "." + doubt));
        }
    }

    /** A pipe cannot be asked what it has had. After a kill just behind the write, a repeat is better than a loss. */
    private void print(DeadSpool spool, HeldBytes held) throws IOException, UndeliverableException {
        if (held.inode == READER_GONE) {
            throw new UndeliverableException("its reader had gone");
        }
        FileOutputStream stream = StandardStreams.named(held.path);
        ConsoleRule.Action action = consoles.forWriter(spool.header.writer);
        if (stream == null || action == ConsoleRule.Action.PUT_ASIDE) {
            throw new UndeliverableException("it was a pipe");
        } else if (action == ConsoleRule.Action.KEEP) {
            throw new IOException("they are another program's, and wait for its next start or the recover command");
        }
        spool.markSending(held);
        stream.write(held.bytes);
    }

    /** Left by a process that was killed while it made its spool, so it never held anything. */
    private void removeIfAbandoned(Path path) throws IOException {
        folder.checkFile(path);
        long age = System.currentTimeMillis() - Files.getLastModifiedTime(path).toMillis();
        // Its writer locks it before the first write.
        if (Files.size(path) > 0 || age > UNFINISHED_GRACE_MILLIS) {
            try (FileChannel channel = FileChannel.open(path, WRITE, NOFOLLOW_LINKS)) {
                if (channel.tryLock() != null) {
                    Files.deleteIfExists(path);
                }
            }
        }
    }

    /** Paths come from the application, and these sentences go to a terminal. */
    private static String printable(String text) {
        StringBuilder safe = new StringBuilder(text);
        for (int i = 0; i < safe.length(); i++) {
            if (Character.isISOControl(safe.charAt(i)) || Character.getType(safe.charAt(i)) == Character.FORMAT) {
                safe.setCharAt(i, '?');
            }
        }
        return safe.toString();
    }
}
