package dev.systally.tests.endpoint;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;

/** Writes ten bytes, one at a time, to each file named. Waits for the end of stdin, and writes more as it exits. */
public final class Notes {
    private Notes() {}

    public static void main(String[] names) throws IOException {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> write("farewell")));
        for (String name : names) {
            write(name);
        }
        System.out.println("written");
        System.in.transferTo(OutputStream.nullOutputStream());
        if (Boolean.getBoolean("halt")) {
            Runtime.getRuntime().halt(0);
        }
    }

    private static void write(String name) {
        try (OutputStream out = new FileOutputStream(name)) {
            for (int i = 0; i < 10; i++) {
                out.write('x');
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
