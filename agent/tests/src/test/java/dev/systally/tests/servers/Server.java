package dev.systally.tests.servers;

import com.sun.tools.attach.VirtualMachine;
import dev.systally.tests.fixture.Jvm;
import dev.systally.tests.fixture.Project;
import dev.systally.tests.fixture.Running;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.regex.MatchResult;

/**
 * A running application that does what {@code Work} describes.
 *
 * @param folder where its routes write their files
 */
record Server(Running jvm, int port, int tlsPort, Path folder) implements AutoCloseable {
    private static final String HOST = "127.0.0.1";

    static Server start(Jvm command) throws IOException {
        Path folder = Files.createTempDirectory(Project.target(), "work");
        Running jvm = command.property("work.folder", folder)
                .property("work.keystore", Tls.keyStore())
                .start();
        MatchResult ready = jvm.awaitStdout("^ready (\\d+) (\\d+)");
        return new Server(jvm, Integer.parseInt(ready.group(1)), Integer.parseInt(ready.group(2)), folder);
    }

    Client connect() throws IOException {
        return new Client(new Socket(HOST, port));
    }

    Client connectWithTls() throws IOException, GeneralSecurityException {
        return new Client(Tls.client().getSocketFactory().createSocket(HOST, tlsPort));
    }

    URI url(String path) {
        return URI.create("http://" + HOST + ":" + port + path);
    }

    /** The length of the file that a route writes to. */
    long written(String route) {
        return folder.resolve(route + ".txt").toFile().length();
    }

    /** Loads the agent, or changes its options, as the attach command does but without a JVM to start. */
    void attach(String options) throws Exception {
        VirtualMachine machine = VirtualMachine.attach(Long.toString(jvm.pid()));
        try {
            machine.loadAgent(Project.agentJar().toString(), options);
        } finally {
            machine.detach();
        }
    }

    void detach() throws Exception {
        attach("@1:detach::");
    }

    @Override
    public void close() {
        jvm.close();
    }
}
