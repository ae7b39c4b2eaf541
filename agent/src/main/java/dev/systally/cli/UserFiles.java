package dev.systally.cli;

import java.io.BufferedInputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import picocli.CommandLine;
import picocli.CommandLine.ExitCode;

/** The files that are named on the command line. The streams of java.io give the system's own reason for a failure. */
final class UserFiles {
    private UserFiles() {}

    /** A pipe will do too, as in {@code <(curl ...)}. */
    static InputStream open(String path, String what) {
        try {
            // On some JDKs the bulk reads of a bare FileInputStream seek, which a pipe refuses.
            return new BufferedInputStream(new FileInputStream(path));
        } catch (FileNotFoundException e) {
            throw new CommandFailure(ExitCode.USAGE, "cannot read the " + what + " " + e.getMessage(), e);
        }
    }

    static void write(String path, String text) {
        try (OutputStream out = new FileOutputStream(path)) {
            out.write(text.getBytes(StandardCharsets.UTF_8));
        } catch (IOException e) {
            String place = e instanceof FileNotFoundException ? "" : path + ": ";
            throw new CommandFailure(ExitCode.SOFTWARE, "cannot write " + place + e.getMessage(), e);
        }
    }

    static void writeWithFolders(String path, String text) {
        File folder = new File(path).getParentFile();
        if (folder != null) {
            folder.mkdirs();
        }
        write(path, text);
    }

    static boolean holdsSomething(String path) {
        File file = new File(path);
        return file.isFile() && file.length() > 0;
    }

    static void print(CommandLine terminal, String text) {
        PrintWriter out = terminal.getOut();
        out.print(text);
        out.flush();
    }
}
