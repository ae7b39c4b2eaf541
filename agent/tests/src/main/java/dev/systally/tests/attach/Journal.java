package dev.systally.tests.attach;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;

/** Keeps one file open. For each line of stdin it writes that line there 100 times, and then echoes it. */
public final class Journal {
    private Journal() {}

    public static void main(String[] arguments) throws IOException {
        BufferedReader lines = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        try (OutputStream journal = new FileOutputStream("journal")) {
            System.out.println("ready");
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                for (int i = 0; i < 100; i++) {
                    journal.write((line + "\n").getBytes(UTF_8));
                }
                System.out.println(line);
            }
        }
    }
}
