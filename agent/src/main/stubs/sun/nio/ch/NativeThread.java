package sun.nio.ch;

/** Stands in at compile time. JDK 11 to 25 have the first two methods, and OpenJDK's mainline the other two. */
final class NativeThread {
    private NativeThread() {}

    static native long current();

    static native void signal(long thread);

    static native Thread threadToSignal();

    static native void signal(Thread thread);
}
