package dev.systally.tests.files;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;

/**
 * Reads, seeks and writes at random in two files, through several handles and threads, beside a child process that
 * writes to them and then says so. It records all that it sees.
 */
public final class RandomAccess {
    private static final int STEPS = 150;
    private static final int HANDLES = 4;
    private static final String CHILD = "while read -r file at text; do"
            + " printf %s \"$text\" | dd of=\"$file\" bs=64 seek=\"$at\" oflag=seek_bytes conv=notrunc status=none;"
            + " echo; done";

    private final Random random;
    private final Path folder;
    private final Process child;
    private final RandomAccessFile[] files = new RandomAccessFile[HANDLES];
    private final FileInputStream[] streams = new FileInputStream[HANDLES];
    private final FileChannel[] channels = new FileChannel[HANDLES];

    private RandomAccess(long seed, Path folder, Process child) {
        this.random = new Random(seed);
        this.folder = folder;
        this.child = child;
    }

    /** The arguments are a folder and a number of seeds. The record goes to {@code record} in the folder. */
    public static void main(String[] arguments) throws Exception {
        Path root = Path.of(arguments[0]);
        ExecutorService threads = Guarantees.virtualIfPossible();
        Process child = new ProcessBuilder("sh", "-c", CHILD).start();
        List<String> record = new ArrayList<>();
        for (int seed = 0; seed < Integer.parseInt(arguments[1]); seed++) {
            Path folder = Files.createDirectory(root.resolve(Integer.toString(seed)));
            for (String line : new RandomAccess(seed, folder, child).run(threads)) {
                record.add("seed " + seed + " " + line.replace(root.toString(), ""));
            }
        }
        threads.shutdown();
        child.getOutputStream().close();
        Files.write(root.resolve("record"), record);
    }

    private List<String> run(ExecutorService threads) throws Exception {
        List<String> record = new ArrayList<>();
        Files.write(folder.resolve("file-0"), bytes(30_000));
        Files.write(folder.resolve("file-1"), new byte[0]);
        for (int i = 0; i < HANDLES; i++) {
            open(i);
        }
        for (int step = 0; step < STEPS; step++) {
            int handle = random.nextInt(HANDLES);
            Callable<Object> action = () -> burst(handle);
            record.add("step " + step + ": "
                    + (random.nextInt(5) == 0 ? threads.submit(action).get() : action.call()));
        }
        for (FileChannel channel : channels) {
            channel.close();
        }
        record.add(digest(Files.readAllBytes(folder.resolve("file-0"))));
        record.add(digest(Files.readAllBytes(folder.resolve("file-1"))));
        return record;
    }

    /** Cures engage on a run of small calls, so those come in runs: of reads, of writes, or of both. */
    private List<Object> burst(int handle) {
        List<Object> results = new ArrayList<>();
        int sort = random.nextInt(4);
        for (int i = sort == 3 ? 0 : random.nextInt(40); i >= 0; i--) {
            try {
                int choice = random.nextInt(10);
                if (sort == 3) {
                    results.add(other(handle));
                } else if (choice < 2) {
                    results.add(move(handle));
                } else {
                    results.add(sort == 0 || (sort == 2 && choice < 6) ? read(handle) : write(handle));
                }
            } catch (IOException | RuntimeException e) {
                results.add(e);
            }
        }
        return results;
    }

    private Object move(int handle) throws IOException {
        RandomAccessFile file = files[handle];
        long here = file != null ? file.getFilePointer() : channels[handle].position();
        long there = random.nextInt(3) == 0 ? random.nextInt(20_000) : Math.max(0, here + random.nextInt(120) - 80);
        if (streams[handle] != null) {
            return here + " " + streams[handle].skip(there - here - random.nextInt(2));
        } else if (file != null) {
            file.seek(there);
        } else {
            channels[handle].position(there);
        }
        return here;
    }

    private Object read(int handle) throws IOException {
        byte[] into = new byte[size()];
        int way = random.nextInt(6);
        int count;
        if (way < 2 && files[handle] != null) {
            count = way == 0 ? files[handle].read() : files[handle].read(into, into.length / 2, into.length / 2);
        } else if (way < 2 && streams[handle] != null) {
            count = way == 0 ? streams[handle].read() : streams[handle].read(into);
        } else if (way < 5) {
            count = channels[handle].read(ByteBuffer.wrap(into));
        } else {
            count = channels[handle].read(ByteBuffer.wrap(into), nearby(handle));
        }
        return count + " " + digest(into);
    }

    private Object write(int handle) throws IOException {
        int way = random.nextInt(6);
        if (way == 0 && files[handle] != null) {
            files[handle].write(random.nextInt());
        } else if (way < 3 && files[handle] != null) {
            files[handle].write(bytes(size()));
        } else if (way < 5) {
            return channels[handle].write(ByteBuffer.wrap(bytes(size())));
        } else {
            return channels[handle].write(ByteBuffer.wrap(bytes(size())), nearby(handle));
        }
        return "wrote";
    }

    private Object other(int handle) throws IOException {
        FileChannel channel = channels[handle];
        switch (random.nextInt(10)) {
            case 0:
                return channel.size() + " " + name().toFile().length() + " " + Files.size(name());
            case 1:
                return channel.truncate(random.nextInt(20_000)).position();
            case 2:
                return streams[handle] != null ? streams[handle].available() : resize(files[handle]);
            case 3:
                return channel.read(new ByteBuffer[] {ByteBuffer.allocate(7), ByteBuffer.allocate(9)});
            case 4:
                return channel.write(new ByteBuffer[] {ByteBuffer.wrap(bytes(7)), ByteBuffer.wrap(bytes(9))});
            case 5:
                return digest(Files.readAllBytes(name()));
            case 6:
            case 7:
                String order = name() + " " + nearby(handle) + " " + Long.toHexString(random.nextLong()) + "\n";
                child.getOutputStream().write(order.getBytes(StandardCharsets.UTF_8));
                child.getOutputStream().flush();
                return child.getInputStream().read();
            default:
                channel.close();
                return open(handle);
        }
    }

    private Object resize(RandomAccessFile file) throws IOException {
        if (file != null) {
            file.setLength(random.nextInt(30_000));
        }
        return "resized";
    }

    private int open(int handle) throws IOException {
        Path path = name();
        int way = random.nextInt(12);
        files[handle] = way < 5 ? new RandomAccessFile(path.toFile(), way == 0 ? "r" : "rw") : null;
        streams[handle] = way == 5 || way == 6 ? new FileInputStream(path.toFile()) : null;
        if (way < 7) {
            channels[handle] = way < 5 ? files[handle].getChannel() : streams[handle].getChannel();
        } else if (way < 9) {
            channels[handle] = new FileOutputStream(path.toFile(), way == 7).getChannel();
        } else {
            channels[handle] = way == 9 ? FileChannel.open(path, WRITE) : FileChannel.open(path, CREATE, READ, WRITE);
        }
        return way;
    }

    private long nearby(int handle) throws IOException {
        return Math.max(0, channels[handle].position() + random.nextInt(100) - 50);
    }

    private int size() {
        return random.nextInt(25) == 0 ? random.nextInt(20_000) : random.nextInt(40);
    }

    private Path name() {
        return folder.resolve("file-" + random.nextInt(2));
    }

    private byte[] bytes(int count) {
        byte[] bytes = new byte[count];
        random.nextBytes(bytes);
        return bytes;
    }

    private static String digest(byte[] bytes) {
        return bytes.length + " bytes, hash " + Arrays.hashCode(bytes);
    }
}
