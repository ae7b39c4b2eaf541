package dev.systally.tests.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.concurrent.locks.LockSupport;

/** Memory that a program shares with its test. Any other way of talking to the test would be a barrier. */
final class Board {
    /** How far the program has got. */
    static final int PROGRAM = 0;

    /** How far the test lets it go. */
    static final int TEST = 1;

    /** The first of the numbers that are free for any use. */
    static final int FREE = 2;

    private static final int TEXT = 256;
    private static final VarHandle LONGS = MethodHandles.byteBufferViewVarHandle(long[].class, ByteOrder.nativeOrder());

    private final ByteBuffer memory;

    Board(Path folder) throws IOException {
        try (FileChannel file = FileChannel.open(folder.resolve("board"), CREATE, READ, WRITE)) {
            memory = file.map(FileChannel.MapMode.READ_WRITE, 0, 4096);
        }
    }

    long get(int index) {
        return (long) LONGS.getVolatile(memory, index * Long.BYTES);
    }

    void set(int index, long value) {
        LONGS.setVolatile(memory, index * Long.BYTES, value);
    }

    /** Says that the program has come one step further, and waits until the test lets it go on. */
    void pause() {
        long step = get(PROGRAM) + 1;
        set(PROGRAM, step);
        long deadline = System.nanoTime() + 120_000_000_000L;
        while (get(TEST) < step) {
            if (System.nanoTime() - deadline > 0) {
                Runtime.getRuntime().halt(3);
            }
            LockSupport.parkNanos(100_000);
        }
    }

    boolean isPaused() {
        return get(PROGRAM) > get(TEST);
    }

    void resume() {
        set(TEST, get(PROGRAM));
    }

    /** Asks the test a question that a number answers. */
    long ask(String question) {
        byte[] bytes = question.getBytes(UTF_8);
        memory.duplicate().position(TEXT).putInt(bytes.length).put(bytes);
        pause();
        return get(FREE);
    }

    String question() {
        ByteBuffer text = memory.duplicate().position(TEXT);
        byte[] bytes = new byte[text.getInt()];
        text.get(bytes);
        return new String(bytes, UTF_8);
    }

    void answer(long number) {
        set(FREE, number);
        resume();
    }
}
