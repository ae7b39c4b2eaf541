package dev.systally.runtime.cure;

import dev.systally.runtime.jvm.Platform;
import java.io.FileDescriptor;
import java.lang.reflect.Field;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The platform of unit tests: an address is an index into one array. */
public final class FakeMemory extends Platform {
    public static final FakeMemory INSTANCE = new FakeMemory();

    static {
        provide(INSTANCE);
    }

    final byte[] bytes = new byte[32 << 20];
    private final ByteBuffer words = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    private final Map<FileDescriptor, Integer> numbers = new ConcurrentHashMap<>();
    private long next = 64;

    void setNumber(FileDescriptor file, int number) {
        numbers.put(file, number);
    }

    @Override
    public long threadId() {
        return Thread.currentThread().getId();
    }

    @Override
    public int number(FileDescriptor file) {
        return numbers.getOrDefault(file, -1);
    }

    @Override
    public FileDescriptor wrap(int number) {
        FileDescriptor file = new FileDescriptor();
        setNumber(file, number);
        return file;
    }

    @Override
    public byte getByte(long address) {
        return bytes[(int) address];
    }

    @Override
    public long getLong(long address) {
        return words.getLong((int) address);
    }

    @Override
    public long getLong(byte[] array, int index) {
        return ByteBuffer.wrap(array).order(ByteOrder.LITTLE_ENDIAN).getLong(index);
    }

    @Override
    public void putByte(long address, byte value) {
        bytes[(int) address] = value;
    }

    @Override
    public void putLong(long address, long value) {
        words.putLong((int) address, value);
    }

    @Override
    public void publishLong(long address, long value) {
        putLong(address, value);
    }

    @Override
    public void copy(byte[] from, int index, long to, int length) {
        System.arraycopy(from, index, bytes, (int) to, length);
    }

    @Override
    public void copy(long from, byte[] to, int index, int length) {
        System.arraycopy(bytes, (int) from, to, index, length);
    }

    @Override
    public void copy(long from, long to, int length) {
        System.arraycopy(bytes, (int) from, bytes, (int) to, length);
    }

    @Override
    public void zero(long address, int length) {
        Arrays.fill(bytes, (int) address, (int) address + length, (byte) 0);
    }

    @Override
    public synchronized long allocate(long size) {
        next += size + 64;
        return next - size;
    }

    @Override
    public void free(long address) {}

    @Override
    public int errno(Throwable thrown) {
        return 0;
    }

    @Override
    public Thread newThread(String name, Runnable task) {
        return new Thread(task, name);
    }

    @Override
    public long offsetOf(Field field) {
        throw new UnsupportedOperationException();
    }

    @Override
    public Object getReference(Object object, long offset) {
        throw new UnsupportedOperationException();
    }

    @Override
    public int getInt(Object object, long offset) {
        throw new UnsupportedOperationException();
    }

    @Override
    public long address(Buffer direct) {
        throw new UnsupportedOperationException();
    }

    @Override
    public long size(FileDescriptor file) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void loadLibrary(String path) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void addToLong(long address, long amount) {
        throw new UnsupportedOperationException();
    }
}
