package dev.systally.runtime.cure;

import java.io.File;
import java.io.FileDescriptor;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicLong;

/** A kernel with a few files, which can fail, block and write short. */
public final class FakeFiles extends FileKernel {
    private static final AtomicLong INODES = new AtomicLong(1L << 40);

    /** The reads, writes and seeks that it was asked for, by the cures and by the application. */
    public final List<String> calls = new CopyOnWriteArrayList<>();

    public volatile IOException failure;
    public volatile int mostAtOnce = Integer.MAX_VALUE;
    public volatile long free = 1L << 40;
    public volatile long largest = Long.MAX_VALUE;
    public volatile boolean pipeHasRoom = true;
    public volatile String fileSystem = "ext4";

    /** While set, a write counts down {@link #blocked} and then waits for it. */
    public volatile CountDownLatch gate;

    public final CountDownLatch blocked = new CountDownLatch(1);

    /** Runs when the cure asks for a disk's free space, as it does while it begins a batch. */
    public volatile Runnable onFreeBytes = () -> {};

    private final Map<String, Node> nodes = new ConcurrentHashMap<>();
    private final Map<Integer, Opening> open = new ConcurrentHashMap<>();

    private static final class Node {
        final long inode = INODES.incrementAndGet();
        volatile byte[] content = {};
        int mode = 0100644;
    }

    private static final class Opening {
        Node node;
        long position;
        boolean appends;
    }

    public byte[] content(String path) {
        return node(path).content;
    }

    public void put(String path, byte[] content) {
        node(path).content = content;
    }

    public long count(String syscall) {
        return calls.stream().filter(syscall::equals).count();
    }

    private Node node(String path) {
        return nodes.computeIfAbsent(path, any -> new Node());
    }

    void open(int number, String path, boolean appends, boolean pipe) {
        Opening opening = new Opening();
        opening.node = node(path);
        opening.node.mode = pipe ? 0010600 : 0100644;
        opening.appends = appends;
        open.put(number, opening);
    }

    private Opening opening(FileDescriptor file) {
        return open.get(FakeMemory.INSTANCE.number(file));
    }

    @Override
    public int write(FileDescriptor file, long address, int length) throws IOException {
        Opening opening = opening(file);
        long at = opening.appends ? opening.node.content.length : opening.position;
        int written = store("write", opening.node, address, length, at);
        opening.position = at + written;
        return written;
    }

    @Override
    public int write(FileDescriptor file, long address, int length, long position) throws IOException {
        return store("pwrite", opening(file).node, address, length, position);
    }

    private int store(String syscall, Node node, long address, int length, long position) throws IOException {
        calls.add(syscall);
        CountDownLatch closed = gate;
        if (closed != null) {
            blocked.countDown();
            try {
                closed.await();
            } catch (InterruptedException e) {
                throw new IOException(e);
            }
        }
        if (failure != null) {
            throw failure;
        }
        int count = Math.min(length, mostAtOnce);
        byte[] content = Arrays.copyOf(node.content, (int) Math.max(node.content.length, position + count));
        FakeMemory.INSTANCE.copy(address, content, (int) position, count);
        node.content = content;
        return count;
    }

    int read(FileDescriptor file, long address, int length) throws IOException {
        Opening opening = opening(file);
        int count = load("read", opening.node, address, length, opening.position);
        opening.position += count;
        return count;
    }

    @Override
    public int read(FileDescriptor file, long address, int length, long position) throws IOException {
        return load("pread", opening(file).node, address, length, position);
    }

    private int load(String syscall, Node node, long address, int length, long position) throws IOException {
        calls.add(syscall);
        if (failure != null) {
            throw failure;
        }
        int count = (int) Math.max(0, Math.min(length, node.content.length - position));
        FakeMemory.INSTANCE.copy(node.content, count == 0 ? 0 : (int) position, address, count);
        return count;
    }

    @Override
    public void seek(FileDescriptor file, long position) {
        calls.add("seek");
        opening(file).position = position;
    }

    @Override
    public long position(FileDescriptor file) {
        return opening(file).position;
    }

    @Override
    public FileStatus status(int descriptor) {
        return statusOf(open.get(descriptor).node);
    }

    private static FileStatus statusOf(Node node) {
        return new FileStatus(1, node.inode, node.mode) {
            @Override
            public boolean refresh(int descriptor) {
                return true;
            }

            @Override
            public long size() {
                return node.content.length;
            }

            @Override
            public long modifiedMicros() {
                return 0;
            }
        };
    }

    @Override
    public boolean canSpell(String path) {
        return true;
    }

    @Override
    public FileStatus lookUp(String path) {
        return statusOf(node(path));
    }

    @Override
    public FileStatus peek(String path) {
        return lookUp(path);
    }

    @Override
    public void lookUpAgain(long path, Object attributes) {}

    @Override
    public FileStatus statusIn(Object attributes) {
        return (FileStatus) attributes;
    }

    @Override
    public long freeBytes(File file) {
        onFreeBytes.run();
        return free;
    }

    @Override
    public long largestFile() {
        return largest;
    }

    @Override
    public PipeWatch watch(int descriptor) {
        return new PipeWatch() {
            @Override
            public boolean hasRoom() {
                return pipeHasRoom;
            }

            @Override
            public void close() {}
        };
    }

    @Override
    public int flags(int descriptor) {
        return 1;
    }

    @Override
    public String fileSystem(int descriptor) {
        return fileSystem;
    }

    @Override
    public String path(int descriptor) {
        return "/fake/" + descriptor;
    }

    @Override
    public boolean isLocalStream(long inode) {
        return true;
    }
}
