package sun.nio.ch;

import java.io.IOException;

/** Stands in at compile time for the members that we use, all of which JDK 11 to 25 have. */
final class EPoll {
    private EPoll() {}

    static native int create() throws IOException;

    static native int ctl(int epoll, int operation, int descriptor, int events);

    static native int wait(int epoll, long events, int most, int millis) throws IOException;

    static native int getEvents(long event);
}
