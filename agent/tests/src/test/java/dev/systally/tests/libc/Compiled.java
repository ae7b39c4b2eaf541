package dev.systally.tests.libc;

import dev.systally.tests.fixture.Jdk;
import dev.systally.tests.fixture.Outside;
import dev.systally.tests.fixture.Program;
import dev.systally.tests.fixture.Project;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;

/** The tests' C programs, compiled when they are first needed. */
final class Compiled {
    private static final Set<String> DONE = new HashSet<>();

    private Compiled() {}

    /** It names no libc, so that it loads with any version. */
    static Path trials() {
        Path include = Jdk.CURRENT.home().resolve("include");
        return compile(
                "trials",
                "-shared",
                "-fPIC",
                "-fexceptions",
                "-fno-omit-frame-pointer",
                "-nodefaultlibs",
                "-Wl,-z,now",
                "-lgcc_s",
                "-I" + include,
                "-I" + include.resolve("linux"));
    }

    static Path confine() {
        Outside.require(Files.exists(Path.of("/usr/include/seccomp.h")), "libseccomp's header is missing");
        return compile("confine", "-lseccomp");
    }

    private static synchronized Path compile(String name, String... flags) {
        Path result = Project.target().resolve(name);
        if (!DONE.contains(name)) {
            Path source = Project.target().resolve("test-classes/libc/" + name + ".c");
            Object[] line = Stream.concat(Stream.of("-O1", "-w", "-o", result, source), Stream.of(flags))
                    .toArray();
            Program.of("gcc", line).run().succeeded();
            DONE.add(name);
        }
        return result;
    }
}
