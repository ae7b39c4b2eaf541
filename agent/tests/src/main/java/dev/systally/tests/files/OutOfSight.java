package dev.systally.tests.files;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.reflect.Array;
import java.nio.file.Files;
import java.nio.file.Path;

/** Programs that bring in code which no hook sees. They pause after each run of writes, for the test to look. */
public final class OutOfSight {
    static final int LINES = 300;

    private OutOfSight() {}

    /** A default method that is running before the agent comes, and so keeps its old code. */
    private interface Loop {
        default void run(Path file, Board board) throws IOException {
            while (true) {
                board.pause();
                try (FileOutputStream out = new FileOutputStream(file.toFile())) {
                    Lines.write(out, 0, LINES);
                    board.pause();
                    out.getFD().sync();
                    board.pause();
                }
            }
        }
    }

    /** The arguments are a folder, and the name of a program or of a library. */
    public static void main(String[] arguments) throws Exception {
        Path folder = Path.of(arguments[0]);
        Board board = new Board(folder);
        if (arguments[1].equals("loop")) {
            new Loop() {}.run(folder.resolve("data"), board);
        }
        // Any library will do, once it no longer lies in the JDK.
        Path library =
                Files.copy(Path.of(System.getProperty("java.home"), "lib/libprefs.so"), folder.resolve(arguments[1]));
        board.pause();
        OutputStream before = new FileOutputStream(folder.resolve("data").toFile());
        Lines.write(before, 0, LINES);
        Lines.write(System.out, 0, LINES);
        board.pause();
        if (arguments[1].equals("downcall")) {
            makeADowncall();
        } else {
            System.load(library.toString());
        }
        while (true) {
            board.pause();
            OutputStream after = new FileOutputStream(folder.resolve("after").toFile());
            Lines.write(after, 0, LINES);
            Lines.write(System.out, 0, LINES);
            board.pause();
            after.close();
        }
    }

    /** By reflection, since this is compiled for Java 11. */
    private static void makeADowncall() throws ReflectiveOperationException {
        Class<?> linker = Class.forName("java.lang.foreign.Linker");
        Class<?> function = Class.forName("java.lang.foreign.FunctionDescriptor");
        Object noLayouts = Array.newInstance(Class.forName("java.lang.foreign.MemoryLayout"), 0);
        Object noOptions = Array.newInstance(Class.forName("java.lang.foreign.Linker$Option"), 0);
        Object signature = function.getMethod("ofVoid", noLayouts.getClass()).invoke(null, noLayouts);
        linker.getMethod("downcallHandle", function, noOptions.getClass())
                .invoke(linker.getMethod("nativeLinker").invoke(null), signature, noOptions);
    }
}
