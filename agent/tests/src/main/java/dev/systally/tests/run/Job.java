package dev.systally.tests.run;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/** Writes a file byte by byte, and then ends as its argument says. It uses nothing newer than Java 8. */
public final class Job {
    static final int WRITES = 5000;

    private Job() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        try (OutputStream out = new FileOutputStream("rows.csv")) {
            for (int i = 0; i < WRITES; i++) {
                out.write('x');
            }
        }
        System.err.println("to stderr");
        System.out.println(args[0] + " " + System.getProperty("greeting"));
        if (args[0].equals("halt")) {
            Runtime.getRuntime().halt(4);
        } else if (args[0].equals("wait")) {
            Thread.sleep(120_000);
        }
    }
}
