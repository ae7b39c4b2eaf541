package dev.systally.tests.counting;

import java.nio.file.Files;
import java.nio.file.Path;

/** Uses every I/O API of the JDK, once to load its classes and libraries, and then as many times as it is told. */
public final class EveryApi {
    private EveryApi() {}

    public static void main(String[] arguments) throws Exception {
        int rounds = Integer.parseInt(arguments[0]);
        Path folder = Files.createDirectory(Path.of("work").toAbsolutePath());
        // These two calls mark the work's start and end in a trace.
        Files.exists(folder.resolve("start"));
        FileCalls files = new FileCalls(folder);
        for (int round = 0; round <= rounds; round++) {
            files.streams();
            files.randomAccess();
            files.channels();
            files.oldMetadata();
            files.newMetadata();
            NetworkCalls.channels(folder);
            NetworkCalls.sockets();
            NetworkCalls.datagrams();
            NetworkCalls.pipesAndSelectors();
            NetworkCalls.asynchronous();
        }
        Files.exists(folder.resolve("end"));
    }
}
