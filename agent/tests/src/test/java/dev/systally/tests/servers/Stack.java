package dev.systally.tests.servers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.systally.tests.fixture.Jdk;
import dev.systally.tests.fixture.Jvm;
import dev.systally.tests.fixture.Maven;
import dev.systally.tests.fixture.Program;
import dev.systally.tests.fixture.Project;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/**
 * An application in src/apps/java on one set of libraries, as a file in src/apps/stacks describes it:
 *
 * <ul>
 *   <li>{@code main}: the main class, then the classes that it takes as arguments
 *   <li>{@code libraries} and {@code boms}: Maven coordinates, {@code group:artifact:version[:classifier]}
 *   <li>{@code replace}: pairs of old and new text, which fit the sources to another release's packages
 *   <li>{@code jdk}: what it runs on; by default, the JDK of the build
 *   <li>{@code compiler}: {@code jdk} for that JDK's own, {@code processors} to run annotation processors too, or
 *       {@code kotlin} for a main class in src/apps/kotlin
 *   <li>{@code long}: if true, only the long form of the tests runs it
 * </ul>
 */
record Stack(String name, Properties settings) {
    private static final Path APPS = Path.of("src/apps").toAbsolutePath();
    private static final String PACKAGE = Stack.class.getPackageName();
    private static final String KOTLIN_COMPILER = "org.jetbrains.kotlin:kotlin-compiler-embeddable:2.4.21";
    private static final Set<String> COMPILED = new HashSet<>();

    static Stack named(String name) throws IOException {
        Properties settings = new Properties();
        try (Reader in = Files.newBufferedReader(APPS.resolve("stacks/" + name + ".properties"))) {
            settings.load(in);
        }
        return new Stack(name, settings);
    }

    /** The stacks that this form of the tests runs. */
    static List<Stack> inUse() throws IOException {
        List<Stack> stacks = new ArrayList<>();
        for (Path file : filesIn(APPS.resolve("stacks"))) {
            stacks.add(named(file.getFileName().toString().replace(".properties", "")));
        }
        return stacks.stream().filter(Stack::isInUse).toList();
    }

    List<String> words(String setting) {
        return Stream.of(settings.getProperty(setting, "").split("\\s+"))
                .filter(word -> !word.isEmpty())
                .toList();
    }

    Path folder() {
        return Project.target().resolve("stacks").resolve(name);
    }

    /** Builds the application, and says how to start it. */
    Jvm command() throws IOException {
        List<String> classes = mainClasses();
        return Jvm.main(classes.get(0))
                .classpath(classpath())
                .on(jdk())
                .args(classes.subList(1, classes.size()).toArray());
    }

    /** The application's classes, then its libraries. Skips the test if this form leaves the stack out. */
    List<Path> classpath() throws IOException {
        assumeTrue(isInUse(), name + " runs with -Dsystally.long=true");
        List<Path> classpath = new ArrayList<>(List.of(folder().resolve("classes")));
        classpath.addAll(Libraries.of(this));
        synchronized (COMPILED) {
            if (!COMPILED.contains(name) && !mainClasses().isEmpty()) {
                compile(classpath);
                COMPILED.add(name);
            }
        }
        return classpath;
    }

    private boolean isInUse() {
        return Project.longForm() || !Boolean.parseBoolean(settings.getProperty("long"));
    }

    private List<String> mainClasses() {
        return words("main").stream().map(simple -> PACKAGE + "." + simple).toList();
    }

    private void compile(List<Path> classpath) throws IOException {
        Path sources = adaptedSources();
        Path classes = classpath.get(0);
        String compiler = settings.getProperty("compiler", "");
        boolean isKotlin = compiler.equals("kotlin");
        // Spring reads the names of parameters.
        String release = settings.getProperty("jdk", "").equals("11") ? "11" : "17";
        List<String> line =
                new ArrayList<>(List.of("--release", release, "-parameters", "-g", "-d", classes.toString()));
        line.addAll(List.of("-cp", joined(classpath.subList(1, classpath.size())), "-sourcepath", sources.toString()));
        if (!compiler.equals("processors")) {
            line.add("-proc:none");
        }
        for (String main : isKotlin ? List.of(PACKAGE + ".Work") : mainClasses()) {
            line.add(sources + "/" + main.replace('.', '/') + ".java");
        }
        if (compiler.equals("jdk") || compiler.equals("processors")) {
            line.add("-J-XX:TieredStopAtLevel=1");
            Program.of(jdk().tool("javac"), line.toArray()).run().succeeded();
            return;
        }
        ByteArrayOutputStream messages = new ByteArrayOutputStream();
        int status = ToolProvider.getSystemJavaCompiler().run(null, messages, messages, line.toArray(String[]::new));
        assertThat(status).as("compiling %s: %s", name, messages).isZero();
        if (isKotlin) {
            Jvm.main("org.jetbrains.kotlin.cli.jvm.K2JVMCompiler")
                    .classpath(Maven.classpath(KOTLIN_COMPILER))
                    .args("-no-stdlib", "-no-reflect", "-jvm-target", release, "-d", classes, "-cp", joined(classpath))
                    .args(APPS.resolve("kotlin/" + words("main").get(0) + ".kt"))
                    .run()
                    .succeeded();
        }
    }

    private static String joined(List<Path> classpath) {
        return classpath.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator));
    }

    private Jdk jdk() {
        return Jdk.valueOf(settings.containsKey("jdk") ? "JDK" + settings.getProperty("jdk") : "CURRENT");
    }

    private Path adaptedSources() throws IOException {
        Path original = APPS.resolve("java");
        List<String> replace = words("replace");
        if (replace.isEmpty()) {
            return original;
        }
        Path adapted = folder().resolve("java");
        for (Path file : filesIn(original)) {
            String text = Files.readString(file);
            for (int i = 0; i < replace.size(); i += 2) {
                text = text.replace(replace.get(i), replace.get(i + 1));
            }
            Path copy = adapted.resolve(original.relativize(file));
            Files.createDirectories(copy.getParent());
            Files.writeString(copy, text);
        }
        return adapted;
    }

    private static List<Path> filesIn(Path folder) throws IOException {
        try (Stream<Path> all = Files.walk(folder)) {
            return all.filter(Files::isRegularFile).sorted().toList();
        }
    }
}
