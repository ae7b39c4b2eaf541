package sun.nio.ch;

import dev.systally.runtime.hook.Privileged;
import dev.systally.runtime.jvm.Platform;
import java.io.FileDescriptor;
import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import jdk.internal.misc.InnocuousThread;
import jdk.internal.misc.Unsafe;
import jdk.internal.vm.annotation.ForceInline;
import org.jspecify.annotations.Nullable;

/**
 * Defined inside java.base, where it can reach the JDK's natives without any package being opened to the application.
 * Its call sites are never rewritten. Internal: not an API.
 */
final class SystallyPlatform extends Platform {
    private static final Unsafe UNSAFE = Unsafe.getUnsafe();
    private static final boolean JDK_11 = Runtime.version().feature() == 11;
    private static final long FD = UNSAFE.objectFieldOffset(FileDescriptor.class, "fd");
    private static final long THREAD_ID = UNSAFE.objectFieldOffset(Thread.class, "tid");
    private static final long ADDRESS = UNSAFE.objectFieldOffset(Buffer.class, "address");

    /** Unsafe's own constant changed its type in JDK 25. A heap buffer's address is the same number. */
    private static final long ARRAY_START = UNSAFE.getLong(ByteBuffer.allocate(0), ADDRESS);

    static {
        provide(new SystallyPlatform());
    }

    @Override
    public long threadId() {
        return UNSAFE.getLong(Thread.currentThread(), THREAD_ID);
    }

    @Override
    public int number(FileDescriptor file) {
        return UNSAFE.getInt(file, FD);
    }

    @Override
    public FileDescriptor wrap(int number) {
        FileDescriptor file = new FileDescriptor();
        UNSAFE.putInt(file, FD, number);
        return file;
    }

    @Override
    public long offsetOf(Field field) {
        return UNSAFE.objectFieldOffset(field);
    }

    @Override
    @ForceInline
    public @Nullable Object getReference(Object object, long offset) {
        return JDK_11 ? UNSAFE.getObjectVolatile(object, offset) : UNSAFE.getReferenceVolatile(object, offset);
    }

    @Override
    @ForceInline
    public int getInt(Object object, long offset) {
        return UNSAFE.getIntVolatile(object, offset);
    }

    @Override
    public long address(Buffer direct) {
        return UNSAFE.getLong(direct, ADDRESS);
    }

    @Override
    public byte getByte(long address) {
        return UNSAFE.getByte(address);
    }

    @Override
    public long getLong(long address) {
        return UNSAFE.getLongUnaligned(null, address);
    }

    @Override
    public long getLong(byte[] array, int index) {
        return UNSAFE.getLongUnaligned(array, ARRAY_START + index);
    }

    @Override
    public void putByte(long address, byte value) {
        UNSAFE.putByte(address, value);
    }

    @Override
    public void putLong(long address, long value) {
        UNSAFE.putLongUnaligned(null, address, value);
    }

    @Override
    public void publishLong(long address, long value) {
        UNSAFE.putLongRelease(null, address, value);
    }

    @Override
    public void addToLong(long address, long amount) {
        UNSAFE.getAndAddLong(null, address, amount);
    }

    @Override
    public void copy(byte[] from, int index, long to, int length) {
        UNSAFE.copyMemory(from, ARRAY_START + index, null, to, length);
    }

    @Override
    public void copy(long from, byte[] to, int index, int length) {
        UNSAFE.copyMemory(null, from, to, ARRAY_START + index, length);
    }

    @Override
    public void copy(long from, long to, int length) {
        UNSAFE.copyMemory(null, from, null, to, length);
    }

    @Override
    public void zero(long address, int length) {
        UNSAFE.setMemory(address, length, (byte) 0);
    }

    @Override
    public long allocate(long bytes) {
        return UNSAFE.allocateMemory(bytes);
    }

    @Override
    public void free(long address) {
        UNSAFE.freeMemory(address);
    }

    @Override
    public int errno(Throwable thrown) {
        Class<?> type = thrown.getClass();
        return type.getName().equals("sun.nio.fs.UnixException")
                ? UNSAFE.getInt(thrown, UNSAFE.objectFieldOffset(type, "errno"))
                : 0;
    }

    @Override
    public long size(FileDescriptor file) throws IOException {
        return FileDispatcherImpl.size0(file);
    }

    @Override
    public void loadLibrary(String path) {
        System.load(path);
    }

    @Override
    public Thread newThread(String name, Runnable task) {
        return InnocuousThread.newSystemThread(name, Privileged.task(task));
    }
}
