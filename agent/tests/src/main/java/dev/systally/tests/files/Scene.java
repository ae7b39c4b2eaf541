package dev.systally.tests.files;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.Closeable;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** One check of {@link Rules}: a file of its own, and the test's view of it from another process. */
final class Scene implements Closeable {
    /** More than the longest back-off. */
    private static final int MOST_LINES_TO_ENGAGE = 1500;

    private static final int BURST = 100;

    final Path folder;
    final Path path;

    private final Board board;
    private final List<Closeable> opened = new ArrayList<>();
    private int lines;
    private long bytes;

    /** A check. It throws if the rule does not hold. */
    interface Check {
        void run(Scene scene) throws Exception;
    }

    interface Action {
        void run() throws Exception;
    }

    Scene(Path folder, Board board) throws IOException {
        this.folder = Files.createDirectory(folder);
        this.path = Files.createFile(folder.resolve("data"));
        this.board = board;
    }

    /** Closes it at the end of the check. */
    <T extends Closeable> T keep(T open) {
        opened.add(open);
        return open;
    }

    FileOutputStream stream() throws IOException {
        return keep(new FileOutputStream(path.toFile(), true));
    }

    /** A stream with bytes held. */
    FileOutputStream hot() throws IOException {
        FileOutputStream out = stream();
        heat(out);
        return out;
    }

    void write(OutputStream out, int count) throws IOException {
        for (int i = 0; i < count; i++) {
            out.write(nextLine());
        }
    }

    /** The next line of the file, for the caller to write. */
    byte[] nextLine() {
        byte[] line = Lines.line(lines++);
        bytes += line.length;
        return line;
    }

    long written() {
        return bytes;
    }

    /** Writes until bytes are being held. */
    void heat(OutputStream out) throws IOException {
        for (int i = 0; i < MOST_LINES_TO_ENGAGE && (i == 0 || visible() == bytes); i += BURST) {
            write(out, BURST);
        }
        expectHeld();
    }

    /** However many small writes are made, each is there at once. */
    void expectWriteThrough(OutputStream out) throws IOException {
        for (int i = 0; i < MOST_LINES_TO_ENGAGE; i += BURST) {
            write(out, BURST);
            expectFlushed();
        }
    }

    /** The file's size as the test sees it. */
    long visible() {
        return visible(path);
    }

    long visible(Path file) {
        return board.ask("size " + file);
    }

    /** Has the test add 1 to every byte, and returns what the first is then. */
    long changeFromOutside() {
        return board.ask("change " + path);
    }

    void growFromOutside() {
        board.ask("grow " + path);
    }

    void createFromOutside(Path file) {
        board.ask("grow " + file);
    }

    void expectHeld() {
        expect(visible() < bytes, "nothing is held");
    }

    void expectFlushed() {
        expectEqual(bytes, visible());
    }

    /** The action flushes the file. Set up whatever it needs first, since creating a file is a barrier too. */
    void expectBarrier(Action action) throws Exception {
        hot();
        action.run();
        expectFlushed();
    }

    void expectNoBarrier(Action action) throws Exception {
        hot();
        long before = visible();
        action.run();
        expectEqual(before, visible());
    }

    /** The file is every line so far, in order. */
    void expectLines() throws IOException {
        expect(Files.readString(path, US_ASCII).equals(Lines.text(lines)), "the lines are not all there in order");
    }

    static void expect(boolean holds, String otherwise) {
        if (!holds) {
            throw new AssertionError(otherwise);
        }
    }

    static void expectEqual(Object expected, Object actual) {
        expect(Objects.equals(expected, actual), "expected " + expected + " but got " + actual);
    }

    static void expectThrows(Class<? extends Exception> type, Action action) {
        try {
            action.run();
        } catch (Exception e) {
            expect(type.isInstance(e), "expected " + type + " but got " + e);
            return;
        }
        throw new AssertionError("expected " + type);
    }

    @Override
    public void close() throws IOException {
        for (Closeable open : opened) {
            open.close();
        }
    }
}
