package dev.systally.tests.threads;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;

/** The one file that these programs write, a syscall for each record. */
final class Journal {
    private static final FileOutputStream FILE = open();

    private Journal() {}

    private static FileOutputStream open() {
        try {
            return new FileOutputStream("journal");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static void write(int records) {
        try {
            for (int i = 0; i < records; i++) {
                FILE.write('.');
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static void writeSeven() {
        write(7);
    }

    static void writeOne() {
        write(1);
    }
}
