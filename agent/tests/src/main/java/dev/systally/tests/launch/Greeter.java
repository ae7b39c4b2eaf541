package dev.systally.tests.launch;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Paths;

/**
 * Waits for the end of its input, writes a file and both consoles, and exits with the code it was given, or else by
 * returning. It uses nothing newer than Java 8 and nothing outside java.base.
 */
public final class Greeter {
    static final int FILE_WRITES = 7;

    private Greeter() {}

    public static void main(String[] args) throws IOException {
        awaitEndOfInput();
        greet();
        if (args.length > 0) {
            System.exit(Integer.parseInt(args[0]));
        }
    }

    static void awaitEndOfInput() throws IOException {
        System.out.println("ready");
        while (System.in.read() >= 0) {
            // The test has its turn until it closes the pipe.
        }
    }

    static void greet() throws IOException {
        try (OutputStream out = new FileOutputStream("greetings.txt")) {
            for (int i = 0; i < FILE_WRITES; i++) {
                out.write(("hello " + i + "\n").getBytes(UTF_8));
            }
        }
        System.out.println(Files.readAllLines(Paths.get("greetings.txt")));
        System.err.println("goodbye");
    }
}
