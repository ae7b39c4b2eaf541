package dev.systally.runtime.jvm;

import java.io.FileDescriptor;
import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.Buffer;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import jdk.internal.vm.annotation.ForceInline;
import org.jspecify.annotations.Nullable;

/** What the runtime needs from inside the JDK. No hook sees the syscalls made here: the caller counts them. */
public abstract class Platform {
    public static @Nullable Platform provided;

    protected static void provide(Platform platform) {
        provided = platform;
    }

    @ForceInline
    public static Platform get() {
        return Constant.INSTANCE;
    }

    /** The current thread's id, whatever a subclass has done to {@code getId}. */
    public abstract long threadId();

    /** The descriptor's number, or -1 once it is closed. */
    public abstract int number(FileDescriptor file);

    /** A new object for a number. It does not own the descriptor, so nothing closes it. */
    public abstract FileDescriptor wrap(int number);

    public abstract long offsetOf(Field field);

    /** A volatile read of a field, with no check. */
    public abstract @Nullable Object getReference(Object object, long offset);

    /** A volatile read of a field, with no check. */
    public abstract int getInt(Object object, long offset);

    public abstract long address(Buffer direct);

    public abstract byte getByte(long address);

    public abstract long getLong(long address);

    /** Eight bytes of an array, with no bounds check. */
    public abstract long getLong(byte[] array, int index);

    public abstract void putByte(long address, byte value);

    /** The address need not be aligned. */
    public abstract void putLong(long address, long value);

    /** One store to an aligned address, which no earlier store can overtake. */
    public abstract void publishLong(long address, long value);

    /** One atomic addition at an aligned address, which no load or store can pass. */
    public abstract void addToLong(long address, long amount);

    /** Copies with no bounds check. */
    public abstract void copy(byte[] from, int index, long to, int length);

    /** Copies with no bounds check. */
    public abstract void copy(long from, byte[] to, int index, int length);

    /** The two ranges may overlap. */
    public abstract void copy(long from, long to, int length);

    public abstract void zero(long address, int length);

    /** Native memory that does not count against the application's limit for direct buffers. */
    public abstract long allocate(long bytes);

    public abstract void free(long address);

    /** The error number in an exception of the file system's natives; else 0. */
    public abstract int errno(Throwable thrown);

    /** One fstat. */
    public abstract long size(FileDescriptor file) throws IOException;

    /** A thread that inherits nothing from its maker, so that a hook on any thread may make one. */
    public abstract Thread newThread(String name, Runnable task);

    /** Loads a library for the boot loader's natives. From java.base, that prints no warning on any JDK. */
    public abstract void loadLibrary(String path);

    /** The C string at an address. */
    public final String string(long address) {
        return new String(bytes(address), StandardCharsets.UTF_8);
    }

    public final byte[] bytes(long address) {
        int length = 0;
        while (length < 4096 && getByte(address + length) != 0) {
            length++;
        }
        byte[] bytes = new byte[length];
        for (int i = 0; i < length; i++) {
            bytes[i] = getByte(address + i);
        }
        return bytes;
    }

    /** A final field lets the compiler inline the methods above. */
    static final class Constant {
        static final Platform INSTANCE = Objects.requireNonNull(provided);

        private Constant() {}
    }
}
