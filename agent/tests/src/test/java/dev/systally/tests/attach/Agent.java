package dev.systally.tests.attach;

import dev.systally.tests.fixture.Finished;
import dev.systally.tests.fixture.Http;
import dev.systally.tests.fixture.Jvm;
import dev.systally.tests.fixture.Metrics;
import dev.systally.tests.fixture.Running;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** An agent that the attach command put into a JVM, at the URL which that command printed. */
record Agent(Running jvm, URI url) {
    static Agent attach(Running jvm, String options) {
        Finished attach = Jvm.cli("attach", jvm.pid(), options).run().succeeded();
        return new Agent(jvm, URI.create(attach.stdout().replaceAll("(?s).*(http://\\S+).*", "$1")));
    }

    Metrics metrics() {
        return Metrics.parse(Http.get(url.resolve("metrics")));
    }

    void detach() {
        Jvm.cli("detach", jvm.pid()).run().succeeded();
    }

    /** The agent's threads, as the kernel lists them. */
    List<String> threads() {
        List<String> names = new ArrayList<>();
        for (File task : new File("/proc/" + jvm.pid() + "/task").listFiles()) {
            try {
                names.add(Files.readString(Path.of(task.getPath(), "comm")).strip());
            } catch (IOException e) {
                // The thread has just ended.
            }
        }
        names.removeIf(name -> !name.startsWith("systally"));
        return names;
    }
}
