package dev.systally.tests.files;

import java.io.File;
import java.io.IOException;

/** Usage: {@code FOLDER crash} prints lines, makes a folder to say so, and waits to be killed; {@code restart} ends. */
public final class Crashing {
    private Crashing() {}

    public static void main(String[] arguments) throws IOException, InterruptedException {
        if (arguments[1].equals("restart")) {
            System.out.println("restarted");
            return;
        }
        File sign = new File(arguments[0], "crashing");
        Lines.write(System.out, 0, Lives.LINES);
        if (sign.mkdir()) {
            Thread.sleep(Long.MAX_VALUE);
        }
    }
}
