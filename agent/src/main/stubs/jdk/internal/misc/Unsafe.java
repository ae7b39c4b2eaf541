package jdk.internal.misc;

import java.security.ProtectionDomain;

/** Stands in at compile time for the methods that we call. JDK 11 to 25 have them all, except where noted. */
public final class Unsafe {
    private Unsafe() {}

    public static native Unsafe getUnsafe();

    public native Class<?> defineClass(
            String name, byte[] bytes, int offset, int length, ClassLoader loader, ProtectionDomain domain);

    public native Object allocateInstance(Class<?> type) throws InstantiationException;

    public native void setMemory(long address, long bytes, byte value);

    public native long objectFieldOffset(Class<?> owner, String name);

    public native long objectFieldOffset(java.lang.reflect.Field field);

    public native int getIntVolatile(Object object, long offset);

    /** Only up to JDK 22. */
    public native Object getObjectVolatile(Object object, long offset);

    /** Only from JDK 12. */
    public native Object getReferenceVolatile(Object object, long offset);

    public native byte getByte(long address);

    /** Up to JDK 22; {@link #getReference} is the same from JDK 12 on. */
    public native Object getObject(Object object, long offset);

    public native Object getReference(Object object, long offset);

    public native int getInt(Object object, long offset);

    public native void putInt(Object object, long offset, int value);

    public native long getLong(Object object, long offset);

    public native long getLongUnaligned(Object object, long offset);

    public native void putByte(long address, byte value);

    public native void putLongUnaligned(Object object, long offset, long value);

    public native void putLongRelease(Object object, long offset, long value);

    public native long getAndAddLong(Object object, long offset, long amount);

    public native void copyMemory(Object from, long fromOffset, Object to, long toOffset, long bytes);

    public native long allocateMemory(long bytes);

    public native void freeMemory(long address);

    public native boolean shouldBeInitialized(Class<?> type);
}
