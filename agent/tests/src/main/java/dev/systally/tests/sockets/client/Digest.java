package dev.systally.tests.sockets.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.zip.CRC32;

/** Prints a list of results as one line that changes when any of them does. */
final class Digest {
    private Digest() {}

    static void print(String name, List<?> results) {
        CRC32 checksum = new CRC32();
        checksum.update(results.toString().getBytes(UTF_8));
        System.out.printf("%s: %d results, checksum %08x%n", name, results.size(), checksum.getValue());
    }
}
