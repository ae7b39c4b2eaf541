package dev.systally.tests.findings;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/** Writes 100,000 lines to the file that it is given, with no buffer. Given a second argument, it then waits for input. */
public final class ManyLines {
    private ManyLines() {}

    public static void main(String[] args) throws IOException {
        try (OutputStream out = new FileOutputStream(args[0])) {
            for (int i = 0; i < 100_000; i++) {
                out.write(("line " + i + "\n").getBytes(UTF_8));
            }
        }
        if (args.length > 1) {
            System.out.println("written");
            System.in.readAllBytes();
        }
    }
}
