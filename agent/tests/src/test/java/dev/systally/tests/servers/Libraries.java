package dev.systally.tests.servers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.systally.tests.fixture.Finished;
import dev.systally.tests.fixture.Program;
import dev.systally.tests.fixture.Project;
import dev.systally.tests.fixture.Running;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Has Maven resolve the libraries of the stacks: in one run for all of them, and again only when one changes. */
final class Libraries {
    private static final String CLASSPATH = "classpath.txt";
    private static final String PLUGIN = "org.apache.maven.plugins:maven-dependency-plugin:3.11.0";

    private Libraries() {}

    static synchronized List<Path> of(Stack stack) throws IOException {
        if (!isResolved(stack)) {
            Finished maven = resolveAll(stack.folder().getParent());
            assertThat(stack.folder().resolve(CLASSPATH)).as("%s", maven).exists();
        }
        return read(stack);
    }

    private static List<Path> read(Stack stack) throws IOException {
        return Stream.of(Files.readString(stack.folder().resolve(CLASSPATH)).split(File.pathSeparator))
                .filter(entry -> !entry.isBlank())
                .map(Path::of)
                .toList();
    }

    private static boolean isResolved(Stack stack) throws IOException {
        return Files.exists(stack.folder().resolve(CLASSPATH))
                && Files.readString(stack.folder().resolve("pom.xml")).equals(pom(stack))
                && read(stack).stream().allMatch(Files::exists);
    }

    private static Finished resolveAll(Path folder) throws IOException {
        StringBuilder modules = new StringBuilder();
        for (Stack stack : Stack.inUse()) {
            if (!isResolved(stack)) {
                Files.deleteIfExists(stack.folder().resolve(CLASSPATH));
                Files.writeString(Files.createDirectories(stack.folder()).resolve("pom.xml"), pom(stack));
                modules.append(tag("module", stack.name()));
            }
        }
        Path all = Files.writeString(folder.resolve("pom.xml"), project("all", tag("modules", modules.toString())));
        return maven(all, PLUGIN + ":build-classpath", "-Dmdep.outputFile=" + CLASSPATH);
    }

    /** The one folder in an archive, {@code group:artifact:version:type}, which is unpacked the first time. */
    static synchronized Path unpacked(String artifact) throws IOException {
        Path folder = Project.target().resolve("archives").resolve(artifact.replace(':', '-'));
        Path contents = folder.resolve("contents");
        if (!Files.exists(contents)) {
            Path pom = Files.writeString(Files.createDirectories(folder).resolve("pom.xml"), project("archive", ""));
            Path unfinished = folder.resolve("unfinished");
            maven(pom, PLUGIN + ":unpack", "-Dartifact=" + artifact, "-DoutputDirectory=" + unfinished)
                    .succeeded();
            Files.move(unfinished, contents);
        }
        try (Stream<Path> entries = Files.list(contents)) {
            return entries.findFirst().orElseThrow();
        }
    }

    /** Runs the Maven of this build, with its settings. */
    static Finished maven(Path pom, String... goals) {
        Program maven = Program.of(Path.of(System.getProperty("stacks.maven")), arguments(pom, goals))
                .env("MAVEN_OPTS", System.getenv().getOrDefault("MAVEN_OPTS", "") + " -XX:TieredStopAtLevel=1");
        try (Running running = maven.start()) {
            return running.awaitExit(Duration.ofMinutes(20));
        }
    }

    private static Object[] arguments(Path pom, String... goals) {
        List<Object> line = new ArrayList<>(List.of("--batch-mode", "--quiet", "--fail-at-end", "--file", pom));
        line.add("-Dmaven.repo.local=" + System.getProperty("stacks.repository"));
        if (Boolean.getBoolean("stacks.offline")) {
            line.add("--offline");
        }
        Path settings = Path.of(System.getProperty("stacks.settings", ""));
        if (Files.isRegularFile(settings)) {
            line.addAll(List.of("--settings", settings));
        }
        line.addAll(List.of(goals));
        return line.toArray();
    }

    private static String pom(Stack stack) {
        String boms = dependencies(stack.words("boms"), tag("type", "pom") + tag("scope", "import"));
        return project(stack.name(), tag("dependencyManagement", boms) + dependencies(stack.words("libraries"), ""));
    }

    private static String project(String name, String body) {
        String head = tag("modelVersion", "4.0.0") + coordinates("dev.systally.stacks", name, "0");
        return tag("project", head + tag("packaging", "pom") + body);
    }

    private static String dependencies(List<String> all, String more) {
        return tag(
                "dependencies",
                all.stream()
                        .map(one -> tag("dependency", coordinates(one.split(":")) + more))
                        .collect(Collectors.joining()));
    }

    /** A library whose version is empty or missing takes that of a BOM. */
    private static String coordinates(String... parts) {
        List<String> tags = List.of("groupId", "artifactId", "version", "classifier");
        StringBuilder xml = new StringBuilder();
        for (int i = 0; i < parts.length; i++) {
            xml.append(parts[i].isEmpty() ? "" : tag(tags.get(i), parts[i]));
        }
        return xml.toString();
    }

    private static String tag(String name, String content) {
        return "<" + name + ">" + content + "</" + name + ">\n";
    }
}
