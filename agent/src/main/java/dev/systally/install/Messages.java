package dev.systally.install;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The agent's lines on stderr. It goes around System.err, which may be the application's own stream, with its locks. */
@SuppressWarnings("JdkObsolete") // A probe may fail, and so append, on any thread.
final class Messages implements Consumer<String> {
    static final Messages STDERR = new Messages();

    private final FileOutputStream stderr = new FileOutputStream(FileDescriptor.err);
    private volatile @Nullable StringBuffer heard;
    private volatile FileOutputStream problems = stderr;

    private Messages() {}

    /** Tells of a problem: on stderr, and to the command that is waiting for an answer, if there is one. */
    @Override
    public void accept(String message) {
        StringBuffer listener = heard;
        if (listener != null) {
            listener.append(message + "\n");
        }
        write(problems, line(message));
    }

    /** Keeps problems out of a command's own output. Null sends them to stderr again. */
    void divertProblems(@Nullable FileOutputStream file) {
        problems = file == null ? stderr : file;
    }

    void listen() {
        heard = new StringBuffer();
    }

    /** Stops listening, and returns the problems since {@link #listen}, one a line. */
    String heard() {
        StringBuffer listener = heard;
        heard = null;
        return listener == null ? "" : listener.toString();
    }

    /** Writes one line, on stderr alone. */
    void announce(String message) {
        write(line(message));
    }

    private static byte[] line(String message) {
        StringBuilder line = new StringBuilder("[systally] ");
        for (int i = 0; i < message.length(); i++) {
            line.append(Character.isISOControl(message.charAt(i)) ? '?' : message.charAt(i));
        }
        return line.append('\n').toString().getBytes(Charset.defaultCharset());
    }

    void write(byte[] bytes) {
        write(stderr, bytes);
    }

    private static void write(FileOutputStream out, byte[] bytes) {
        try {
            out.write(bytes);
        } catch (IOException e) {
            // There is nowhere left to say so.
        }
    }
}
