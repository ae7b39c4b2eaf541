package dev.systally.tests.files;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.logging.Level;

/** Programs that each need a JVM to themselves: they end it, block its stdout or fill its heap. */
public final class Lives {
    static final int LINES = 300;

    private final Path folder;
    private final Board board;

    private Lives(Path folder) throws IOException {
        this.folder = folder;
        this.board = new Board(folder);
    }

    /** The arguments are a folder, and the name of a program. */
    public static void main(String[] arguments) throws Exception {
        Lives lives = new Lives(Path.of(arguments[0]));
        switch (arguments[1]) {
            case "hook":
                lives.logFromAShutdownHook();
                break;
            case "interleave":
                lives.interleave();
                break;
            case "prompt":
                lives.prompt();
                break;
            case "stall":
                lives.stall();
                break;
            case "lateReader":
                lives.printToALateReader();
                break;
            case "heap":
                lives.fillTheHeap();
                break;
            case "bursts":
                lives.bursts();
                break;
            default:
                lives.holdAndEnd(arguments[1]);
        }
    }

    private FileOutputStream open(String name) throws IOException {
        return new FileOutputStream(folder.resolve(name).toFile());
    }

    private void holdAndEnd(String how) throws IOException {
        OutputStream file = open("data");
        Lines.write(System.out, 0, LINES);
        Lines.write(file, 0, LINES);
        board.pause();
        file.flush();
        if (how.equals("exit")) {
            System.exit(0);
        } else if (how.equals("halt")) {
            Runtime.getRuntime().halt(0);
        }
    }

    private void logFromAShutdownHook() throws IOException {
        OutputStream file = open("data");
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            try {
                board.pause();
                Lines.write(file, LINES, 2 * LINES);
                board.pause();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }));
        Lines.write(file, 0, LINES);
    }

    private void interleave() throws IOException, InterruptedException {
        for (int i = 0; i < 5000; i++) {
            (i % 1000 < 900 ? System.out : System.err).write(Lines.line(i));
        }
        new ProcessBuilder("echo", "line 5000").inheritIO().start().waitFor();
    }

    private void prompt() throws Exception {
        Lines.write(System.out, 0, LINES);
        board.pause();
        System.in.read(new byte[100]);
        // Now another thread waits for input, so no read is to come that would flush the reply.
        background(() -> System.in.read());
        board.pause();
        Lines.write(System.out, LINES, 2 * LINES);
        board.pause();
    }

    private void stall() throws Exception {
        AtomicInteger printed = new AtomicInteger();
        background(() -> {
            for (; ; ) {
                System.out.write(Lines.line(printed.get()));
                board.set(Board.FREE, printed.incrementAndGet());
            }
        });
        board.pause();
        System.in.read();
        new ProcessBuilder("true").start().waitFor();
        OutputStream file = open("data");
        Lines.write(file, 0, LINES);
        board.pause();
        file.close();
        System.exit(0);
    }

    /** The test shares the pipe, and fills it at the pause. */
    private void printToALateReader() throws IOException {
        Lines.write(System.out, 0, LINES);
        board.pause();
    }

    private static String outcome(Scene.Action action) {
        try {
            action.run();
            return "ok";
        } catch (Exception e) {
            return String.valueOf(e.getMessage());
        }
    }

    @SuppressWarnings("ModifiedButNotUsed") // The hoard is there to take up room.
    private void fillTheHeap() throws IOException {
        OutputStream file = open("data");
        OutputStream unused = open("unused");
        FileInputStream in = new FileInputStream(folder.resolve("data").toFile());
        byte[] line = "a line\n".getBytes(US_ASCII);
        for (int i = 0; i < LINES; i++) {
            file.write(line);
        }
        in.available();
        file.write(line);
        AtomicInteger turn = new AtomicInteger(-1);
        background(() -> {
            turn.set(0);
            while (turn.get() == 0) {
                Thread.onSpinWait();
            }
            try {
                // This thread has made no call yet, so the agent has no state for it.
                file.write(line);
            } finally {
                turn.set(2);
            }
            return turn;
        });
        // A thread needs heap to get that far.
        while (turn.get() < 0) {
            Thread.onSpinWait();
        }
        List<Object> hoard = new ArrayList<>(100_000);
        for (int size = 1 << 20; size > 0; ) {
            try {
                hoard.add(new byte[size]);
            } catch (OutOfMemoryError e) {
                size /= 4;
            }
        }
        unused.write(line);
        int seen = in.available();
        for (int i = 0; i < 3; i++) {
            file.write(line);
        }
        turn.set(1);
        while (turn.get() == 1) {
            Thread.onSpinWait();
        }
        hoard.clear();
        System.out.println(seen / line.length);
    }

    /** Writes to a log, a plain file and stdout each time that the test lets it. */
    private void bursts() throws IOException {
        OutputStream log = new ProcessBarriers.Log(open("log"), Level.INFO);
        OutputStream file = open("data");
        for (int from = 0; ; from += LINES) {
            board.pause();
            // Twice, because the first time may load classes, which flushes.
            for (int half = from; half < from + LINES; half += LINES / 2) {
                for (OutputStream out : List.of(log, file, System.out)) {
                    Lines.write(out, half, half + LINES / 2);
                }
            }
        }
    }

    private static void background(Callable<?> work) {
        Thread thread = new Thread(() -> outcome(work::call));
        thread.setDaemon(true);
        thread.start();
    }
}
