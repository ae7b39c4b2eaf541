package dev.systally.tests.findings;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.BufferedInputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.List;

/** Wasteful ways with files. Each public method is a request. */
final class FileHabits {
    private static final boolean FIXED = Habits.FIXED;
    private static final int RECORD = 32;
    private static final int RECORDS = 200;
    private static final int DURABLE_RECORDS = 10;

    private final FileChannel store = FileChannel.open(Path.of("store.dat"), CREATE, WRITE);
    private final RandomAccessFile index = new RandomAccessFile(filled("index.dat", 8 << 20), "r");
    private final RandomAccessFile table = new RandomAccessFile(filled("table.dat", RECORD * RECORDS), "r");
    private final RandomAccessFile slots = new RandomAccessFile("slots.dat", "rw");
    private final RandomAccessFile ledger = new RandomAccessFile("ledger.dat", "rwd");
    private final RandomAccessFile journal = new RandomAccessFile("journal.dat", "rwd");
    private final RandomAccessFile cursor = new RandomAccessFile(filled("cursor.dat", RECORD), "r");
    private final SecureRandom random = FIXED ? SecureRandom.getInstance("DRBG") : new SecureRandom();
    private final String load = Files.readString(Path.of("/proc/loadavg"));
    private final File rules = filled("rules.txt", 1);
    private final List<File> icons = List.of(filled("rare.svg", 1), filled("common.svg", 1), filled("other.svg", 1));
    private final FileInputStream committed = new FileInputStream(commit("committed.dat"));
    private long end;

    FileHabits() throws Exception {}

    static File filled(String name, int bytes) throws IOException {
        return Files.write(Path.of(name), new byte[bytes]).toFile();
    }

    private static File commit(String name) throws IOException {
        try (FileOutputStream out = new FileOutputStream("incoming.tmp")) {
            out.write(new byte[RECORDS]);
            out.getFD().sync();
        }
        return Files.move(Path.of("incoming.tmp"), Path.of(name)).toFile();
    }

    /** Batching leaves a file alone that was synced, even under another name. */
    public void readSynced() throws IOException {
        committed.getChannel().position(0);
        InputStream in = FIXED ? new BufferedInputStream(committed) : committed;
        int left = RECORDS;
        while (left > 0 && in.read() == 0) {
            left--;
        }
    }

    public void sizeBeforeAppend() throws IOException {
        for (int i = 0; i < 50; i++) {
            long at = FIXED ? end : store.size();
            end += store.write(ByteBuffer.allocate(RECORD), at);
        }
    }

    public long askPosition() throws IOException {
        long sum = 0;
        for (int i = 0; !FIXED && i < 50; i++) {
            sum += cursor.getFilePointer();
        }
        return sum;
    }

    public void seekFar() throws IOException {
        for (long i = 0; i < 50; i++) {
            long at = i * 150_000;
            if (FIXED) {
                index.getChannel().read(ByteBuffer.allocate(RECORD), at);
            } else {
                index.seek(at);
                index.readFully(new byte[RECORD]);
            }
        }
    }

    public void seekNear() throws IOException {
        if (FIXED) {
            table.getChannel().read(ByteBuffer.allocate(RECORD * RECORDS), 0);
        }
        for (long i = 0; !FIXED && i < RECORDS; i++) {
            table.seek(i * RECORD);
            table.readInt();
        }
    }

    public void seekAndWrite() throws IOException {
        if (FIXED) {
            slots.getChannel().write(ByteBuffer.allocate(RECORD * RECORDS), 0);
        }
        for (long i = 0; !FIXED && i < RECORDS; i++) {
            slots.seek(i * RECORD);
            slots.write(new byte[RECORD]);
        }
    }

    public void appendDurably() throws IOException {
        for (int i = 0; i < (FIXED ? 1 : DURABLE_RECORDS); i++) {
            ledger.write(new byte[FIXED ? RECORD * DURABLE_RECORDS : RECORD]);
        }
    }

    /** Each record must be on the disk before the header that points at it, so only the seeks can go. */
    public void keepJournal() throws IOException {
        for (long i = 0; i < DURABLE_RECORDS; i++) {
            long at = i % 2 == 0 ? RECORD * (i + 1) : 0;
            if (FIXED) {
                journal.getChannel().write(ByteBuffer.allocate(RECORD), at);
            } else {
                journal.seek(at);
                journal.write(new byte[RECORD]);
            }
        }
    }

    public void scratchFile() throws IOException {
        byte[] page = new byte[4096];
        if (!FIXED) {
            Path scratch = Files.createTempFile("page-", ".tmp");
            Files.write(scratch, page);
            Files.readAllBytes(scratch);
            Files.delete(scratch);
        }
    }

    public void drawTokens() {
        for (int i = 0; i < 30; i++) {
            random.nextBytes(new byte[128]);
        }
    }

    public String readLoad() throws IOException {
        return FIXED ? load : Files.readString(Path.of("/proc/loadavg", ""));
    }

    /** One line looks up three paths, and the first that it meets is not the commonest. */
    public long findIcons() {
        long bytes = 0;
        for (int i = 0; !FIXED && i < 30; i++) {
            bytes += icons.get(i < 4 ? 0 : i < 20 ? 1 : 2).length();
        }
        return bytes;
    }

    /** Each of these has a native of its own. */
    public long checkForChanges() throws IOException {
        long sum = 0;
        for (int i = 0; !FIXED && i < 5; i++) {
            sum += rules.lastModified() + Files.size(rules.toPath()) + (rules.exists() ? 1 : 0);
        }
        return sum;
    }
}
