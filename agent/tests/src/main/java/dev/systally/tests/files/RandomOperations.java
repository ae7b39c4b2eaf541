package dev.systally.tests.files;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;

/** Does random things to a few files, through several handles and threads, and records all that it sees. */
public final class RandomOperations {
    private static final int STEPS = 120;
    private static final int HANDLES = 4;
    private static final int NAMES = 3;

    private final Random random;
    private final Path folder;
    private final ExecutorService threads;
    private final List<OutputStream> streams = new ArrayList<>();
    private final List<FileChannel> channels = new ArrayList<>();

    private RandomOperations(long seed, Path folder, ExecutorService threads) {
        this.random = new Random(seed);
        this.folder = folder;
        this.threads = threads;
    }

    /** The arguments are a folder and a number of seeds. The record goes to {@code record} in the folder. */
    public static void main(String[] arguments) throws Exception {
        Path root = Path.of(arguments[0]);
        ExecutorService threads = Guarantees.virtualIfPossible();
        List<String> record = new ArrayList<>();
        for (int seed = 0; seed < Integer.parseInt(arguments[1]); seed++) {
            Path folder = Files.createDirectory(root.resolve(Integer.toString(seed)));
            for (String line : new RandomOperations(seed, folder, threads).run()) {
                record.add("seed " + seed + " " + line.replace(root.toString(), ""));
            }
        }
        threads.shutdown();
        Files.write(root.resolve("record"), record);
    }

    private List<String> run() throws Exception {
        List<String> record = new ArrayList<>();
        for (int i = 0; i < HANDLES; i++) {
            open(i);
        }
        for (int step = 0; step < STEPS; step++) {
            int handle = random.nextInt(HANDLES);
            int operation = random.nextInt(200);
            Callable<Object> action = () -> attempt(operation, handle);
            Object result = random.nextInt(4) == 0 ? threads.submit(action).get() : action.call();
            record.add("step " + step + " operation " + operation + " on " + handle + ": " + result);
        }
        for (FileChannel channel : channels) {
            channel.close();
        }
        for (int i = 0; i < NAMES; i++) {
            Path path = folder.resolve("file-" + i);
            record.add(path + " " + (Files.exists(path) ? digest(Files.readAllBytes(path)) : "is missing"));
        }
        return record;
    }

    private Object attempt(int operation, int handle) throws Exception {
        try {
            return operation < 110 ? write(operation, handle) : other(operation, handle);
        } catch (IOException | RuntimeException e) {
            return e;
        }
    }

    private Object write(int operation, int handle) throws Exception {
        OutputStream stream = streams.get(handle);
        FileChannel channel = channels.get(handle);
        if (operation < 90) {
            long total = 0;
            for (int i = random.nextInt(60); i >= 0; i--) {
                if (operation < 50) {
                    stream.write(bytes(40));
                } else if (operation < 60) {
                    stream.write(random.nextInt());
                } else {
                    total += channel.write(ByteBuffer.wrap(bytes(operation < 85 ? 40 : 3000)));
                }
            }
            return total;
        } else if (operation < 95) {
            return channel.write(ByteBuffer.wrap(bytes(20_000)));
        } else if (operation < 99) {
            return channel.write(ByteBuffer.wrap(bytes(40)), random.nextInt(3000));
        } else if (operation < 103) {
            return channel.write(new ByteBuffer[] {ByteBuffer.wrap(bytes(40)), ByteBuffer.wrap(bytes(40))});
        }
        return writeTogether(stream);
    }

    /** Every thread writes the same record, so the file is the same in whatever order they go. */
    private Object writeTogether(OutputStream stream) throws Exception {
        byte[] same = bytes(30);
        Callable<Object> writer = () -> {
            try {
                for (int i = 0; i < 100; i++) {
                    stream.write(same);
                }
                return "done";
            } catch (IOException e) {
                return e;
            }
        };
        List<Object> results = new ArrayList<>();
        for (Future<Object> result : threads.invokeAll(Collections.nCopies(3, writer))) {
            results.add(result.get());
        }
        return results;
    }

    private Object other(int operation, int handle) throws IOException {
        FileChannel channel = channels.get(handle);
        if (operation < 125) {
            ByteBuffer into = ByteBuffer.allocate(500);
            int count = operation < 118 ? channel.read(into) : channel.read(into, random.nextInt(3000));
            return count + " " + digest(into.array());
        } else if (operation < 133) {
            return digest(Files.readAllBytes(name()));
        } else if (operation < 141) {
            return operation < 137 ? channel.size() : name().toFile().length();
        } else if (operation < 149) {
            return channel.position();
        } else if (operation < 157) {
            return channel.position(random.nextInt(3000)).isOpen();
        } else if (operation < 164) {
            return channel.truncate(random.nextInt(3000)).isOpen();
        } else if (operation < 171) {
            return Files.move(name(), name(), StandardCopyOption.ATOMIC_MOVE);
        } else if (operation < 174) {
            return Files.deleteIfExists(name());
        } else if (operation < 177) {
            return Files.createLink(name(), name());
        } else if (operation < 178) {
            channel.force(false);
            return "synced";
        }
        streams.get(handle).close();
        return operation < 183 ? "closed" : open(handle);
    }

    private String open(int handle) throws IOException {
        Path path = name();
        int way = random.nextInt(6);
        FileChannel channel;
        OutputStream stream;
        if (way < 3) {
            FileOutputStream file = new FileOutputStream(path.toFile(), way > 0);
            stream = file;
            channel = file.getChannel();
        } else {
            channel = way == 3
                    ? new RandomAccessFile(path.toFile(), "rw").getChannel()
                    : way == 4 ? FileChannel.open(path, CREATE, APPEND) : FileChannel.open(path, CREATE, READ, WRITE);
            stream = Channels.newOutputStream(channel);
        }
        if (handle == streams.size()) {
            streams.add(stream);
            channels.add(channel);
        } else {
            streams.set(handle, stream);
            channels.set(handle, channel);
        }
        return "opened " + path + " in way " + way;
    }

    private Path name() {
        return folder.resolve("file-" + random.nextInt(NAMES));
    }

    private byte[] bytes(int most) {
        byte[] bytes = new byte[random.nextInt(most)];
        random.nextBytes(bytes);
        return bytes;
    }

    private static String digest(byte[] bytes) {
        return bytes.length + " bytes, hash " + Arrays.hashCode(bytes);
    }
}
