package dev.systally.tests.servers;

import dev.systally.tests.fixture.Finished;
import dev.systally.tests.fixture.Jvm;
import dev.systally.tests.fixture.Running;
import java.net.URI;
import java.nio.file.Path;
import java.util.stream.Stream;

/**
 * A running {@link Distribution}.
 *
 * @param script its start script, which has the JVM's stdout and stderr, and so the agent's URL and metrics
 * @param base the folder of its configuration and logs
 */
record StockServer(Running script, int port, Path base) implements AutoCloseable {
    URI url(String path) {
        return URI.create("http://127.0.0.1:" + port + path);
    }

    /** The script has become the JVM, or is its parent. */
    ProcessHandle jvm() {
        return Stream.concat(
                        Stream.of(script.process().toHandle()), script.process().descendants())
                .filter(process -> process.info().command().orElse("").endsWith("/java"))
                .findFirst()
                .orElseThrow();
    }

    /** Runs the attach command. */
    void attach(String options) {
        Jvm.cli("attach", jvm().pid(), options).run().succeeded();
    }

    /** Sends SIGTERM and waits for the end. */
    Finished stop() {
        jvm().destroy();
        return script.awaitExit();
    }

    @Override
    public void close() {
        script.close();
    }
}
