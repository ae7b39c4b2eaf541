package dev.systally.tests.files;

import dev.systally.tests.fixture.Jvm;
import dev.systally.tests.fixture.Running;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;

/** A folder for one of the {@link Lives} to run in, with its spool, its stdout and its board. */
record Stage(Path folder, Board board) {
    /** With this, whatever arrives was flushed by something other than the timer. */
    static final String NO_TIMER = "batch=logs+files,batch.delay=1h";

    static Stage in(Path folder) throws IOException {
        return new Stage(folder, new Board(Files.createDirectories(folder)));
    }

    Jvm plain(String life) {
        return Jvm.main(Lives.class)
                .args(folder, life)
                .stdout(Redirect.to(file("stdout").toFile()));
    }

    Jvm batching(String life, String options) {
        return plain(life).agent(options + ",spool.dir=" + spool());
    }

    Path spool() {
        return file("spool");
    }

    Path file(String name) {
        return folder.resolve(name);
    }

    String read(String name) throws IOException {
        return Files.readString(file(name));
    }

    void awaitPause(Running program) {
        program.await("the program's next pause", board::isPaused);
    }

    /** Lets the program go on to its next pause. */
    void step(Running program) {
        awaitPause(program);
        board.resume();
        awaitPause(program);
    }
}
