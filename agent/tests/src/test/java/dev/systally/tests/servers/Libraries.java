package dev.systally.tests.servers;

import static dev.systally.tests.fixture.Maven.dependencies;
import static dev.systally.tests.fixture.Maven.project;
import static dev.systally.tests.fixture.Maven.tag;
import static org.assertj.core.api.Assertions.assertThat;

import dev.systally.tests.fixture.Finished;
import dev.systally.tests.fixture.Maven;
import dev.systally.tests.fixture.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Has Maven resolve the libraries of the stacks: in one run for all of them, and again only when one changes. */
final class Libraries {
    private Libraries() {}

    static synchronized List<Path> of(Stack stack) throws IOException {
        if (!isResolved(stack)) {
            Finished maven = resolveAll(stack.folder().getParent());
            assertThat(stack.folder().resolve(Maven.CLASSPATH_FILE))
                    .as("%s", maven)
                    .exists();
        }
        return Maven.classpathIn(stack.folder());
    }

    private static boolean isResolved(Stack stack) throws IOException {
        return Maven.isResolved(stack.folder())
                && Files.readString(stack.folder().resolve("pom.xml")).equals(pom(stack));
    }

    private static Finished resolveAll(Path folder) throws IOException {
        StringBuilder modules = new StringBuilder();
        for (Stack stack : Stack.inUse()) {
            if (!isResolved(stack)) {
                Files.deleteIfExists(stack.folder().resolve(Maven.CLASSPATH_FILE));
                Files.writeString(Files.createDirectories(stack.folder()).resolve("pom.xml"), pom(stack));
                modules.append(tag("module", stack.name()));
            }
        }
        Path all = Files.writeString(folder.resolve("pom.xml"), project("all", tag("modules", modules.toString())));
        return Maven.resolve(all);
    }

    /** The one folder in an archive, {@code group:artifact:version:type}, which is unpacked the first time. */
    static synchronized Path unpacked(String artifact) throws IOException {
        Path folder = Project.target().resolve("archives").resolve(artifact.replace(':', '-'));
        Path contents = folder.resolve("contents");
        if (!Files.exists(contents)) {
            Path pom = Files.writeString(Files.createDirectories(folder).resolve("pom.xml"), project("archive", ""));
            Path unfinished = folder.resolve("unfinished");
            Maven.run(
                            pom,
                            Maven.DEPENDENCY_PLUGIN + ":unpack",
                            "-Dartifact=" + artifact,
                            "-DoutputDirectory=" + unfinished)
                    .succeeded();
            Files.move(unfinished, contents);
        }
        try (Stream<Path> entries = Files.list(contents)) {
            return entries.findFirst().orElseThrow();
        }
    }

    private static String pom(Stack stack) {
        String boms = dependencies(stack.words("boms"), tag("type", "pom") + tag("scope", "import"));
        return project(stack.name(), tag("dependencyManagement", boms) + dependencies(stack.words("libraries"), ""));
    }
}
