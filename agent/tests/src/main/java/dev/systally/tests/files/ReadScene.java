package dev.systally.tests.files;

import static dev.systally.tests.files.Scene.expect;
import static dev.systally.tests.files.Scene.expectEqual;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A file whose bytes are all alike, and which the test changes from outside with nothing that the program could hear. A
 * read that still gives the old byte has come from a window.
 */
final class ReadScene {
    static final int LENGTH = 600;

    /** More than the longest rest. */
    private static final int MOST_READS_TO_ENGAGE = 10_000;

    final Scene scene;
    final Path path;
    final RandomAccessFile file;
    private int value;

    interface Check {
        void run(ReadScene scene) throws Exception;
    }

    ReadScene(Scene scene) throws IOException {
        this.scene = scene;
        this.path = Files.write(scene.path, new byte[LENGTH]);
        this.file = scene.keep(new RandomAccessFile(path.toFile(), "r"));
    }

    /** Reads until a window is out of date. */
    void goStale() throws IOException {
        expect(triesToGoStale(), "no read came from a window");
    }

    void expectNoWindow() throws IOException {
        expect(!triesToGoStale(), "a read came from a window");
    }

    private boolean triesToGoStale() throws IOException {
        for (int reads = 0; reads < MOST_READS_TO_ENGAGE; reads += LENGTH / 2) {
            file.seek(0);
            for (int i = 0; i < LENGTH / 2; i++) {
                file.read();
            }
            value = (int) scene.changeFromOutside();
            if (file.read() != value) {
                return true;
            }
        }
        return false;
    }

    /** Set up whatever the action needs first, since opening a file drops the window too. */
    void expectDrop(Scene.Action action) throws Exception {
        goStale();
        action.run();
        expectEqual(value, file.read());
    }

    void expectNoDrop(Scene.Action action) throws Exception {
        goStale();
        action.run();
        expect(file.read() != value, "the window was dropped");
    }

    /** The action makes the next byte 99. */
    void expectOwnWriteSeen(Scene.Action action) throws Exception {
        goStale();
        action.run();
        expectEqual(99, file.read());
    }

    Path other() throws IOException {
        return Files.write(scene.folder.resolve("other"), new byte[LENGTH]);
    }
}
