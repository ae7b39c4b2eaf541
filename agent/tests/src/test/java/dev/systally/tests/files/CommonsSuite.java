package dev.systally.tests.files;

import dev.systally.tests.fixture.Jdk;
import dev.systally.tests.fixture.Jvm;
import dev.systally.tests.fixture.Maven;
import dev.systally.tests.fixture.Outside;
import dev.systally.tests.fixture.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

/** A library's published tests, less those that sleep, race, take long, or want gigabytes or the network. */
enum CommonsSuite {
    IO(
            "commons-io",
            "monitor\\..*",
            "Tailer.*",
            "ThreadMonitorTest",
            "FileClean(er|ingTracker)Test",
            "FileUtilsWaitForTest",
            "LastModifiedFileComparatorTest",
            "AccumulatorPathVisitorTest",
            "(Queue|Throttled|ReadAhead|MemoryMappedFile)InputStreamTest",
            "URIOriginTest",
            "XmlStreamReaderTest",
            "FileChannelsTest#testContentEqualsSeekableByteChannel",
            "FileUtilsListFilesTest#testListFilesWithDeletionThreaded"),
    COMPRESS(
            "commons-compress",
            "osgi\\..*",
            "CompressionDegradationTest",
            "SevenZNativeHeapTest",
            "LZMACompressorOutputStreamTest#testBuilderOptionsPreset",
            "((Block|Framed)LZ4Compressor|XZCompressor|Snappy|Zstd)RoundtripTest",
            "(Zip|Tar)MemoryFileSystemTest",
            "pack200\\.(Archive|PackingOptions)Test",
            "Compress(626|628|687)Test",
            ".*OutOfMemoryError_?Test");

    static final String PASSED = "passed";

    /** Both libraries, their tests, and what their poms give those. */
    private static final String[] ARTIFACTS = {
        "commons-io:commons-io:2.20.0",
        "commons-io:commons-io:2.20.0:tests",
        "org.apache.commons:commons-compress:1.28.0",
        "org.apache.commons:commons-compress:1.28.0:tests",
        "org.junit.jupiter:junit-jupiter:5.13.4",
        "org.junit.platform:junit-platform-console:1.13.4",
        "org.junit.platform:junit-platform-launcher:1.13.4",
        "junit:junit:4.13.2",
        "org.junit-pioneer:junit-pioneer:1.9.1",
        "net.bytebuddy:byte-buddy:1.17.6",
        "net.bytebuddy:byte-buddy-agent:1.17.6",
        "org.mockito:mockito-inline:4.11.0",
        "org.mockito:mockito-junit-jupiter:4.11.0",
        "com.google.jimfs:jimfs:1.3.0",
        "com.github.marschall:memoryfilesystem:2.8.1",
        "io.airlift:aircompressor:2.0.2",
        "com.github.luben:zstd-jni:1.5.7-4",
        "org.brotli:dec:0.1.2",
        "org.tukaani:xz:1.10",
        "org.ow2.asm:asm:9.8"
    };

    private final String library;
    private final String leftOut;

    /** What is left out is a pattern for the end of a class's name, and perhaps for a method. */
    CommonsSuite(String library, String... leftOut) {
        this.library = library;
        this.leftOut = ".*\\.(" + String.join("|", leftOut) + ")([#$].*)?";
    }

    /** Lays the folder out as the library's checkout, and returns a JVM that runs the tests there with no network. */
    Jvm unpack(Path folder) throws IOException {
        Outside.require(
                Program.of("unshare", "-Urn", "true").run().exitCode() == 0,
                "this system does not allow user namespaces");
        Path classes = Files.createDirectories(folder.resolve("target/test-classes"));
        List<Path> classpath = new ArrayList<>(List.of(classes));
        for (Path jar : Maven.classpath(ARTIFACTS)) {
            String name = jar.getFileName().toString();
            if (!name.endsWith("-tests.jar")) {
                classpath.add(jar);
            } else if (name.startsWith(library)) {
                Program.of(Jdk.CURRENT.tool("jar"), "xf", jar)
                        .directory(classes)
                        .run()
                        .succeeded();
            }
        }
        Files.createSymbolicLink(
                Files.createDirectories(folder.resolve("src/test")).resolve("resources"), classes);
        try (Stream<Path> files = Files.walk(classes.resolve("META-INF/maven"))) {
            Files.copy(
                    files.filter(file -> file.endsWith("pom.xml")).findFirst().orElseThrow(),
                    folder.resolve("pom.xml"));
        }
        return Jvm.main("org.junit.platform.console.ConsoleLauncher")
                .classpath(classpath)
                .directory(folder)
                .under("unshare", "-Urn")
                .flags("-Xmx2g", "--add-opens=java.base/java.io=ALL-UNNAMED")
                .args("execute", "--scan-classpath", classes, "--include-classname", ".*Test")
                .args("--exclude-classname", leftOut, "--exclude-methodname", leftOut)
                .args("--details=testfeed", "--reports-dir=reports");
    }

    /** How each test ended in that folder: passed, skipped, or with which exception. */
    static Map<String, String> results(Path folder) throws Exception {
        NodeList tests = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(folder.resolve("reports/TEST-junit-jupiter.xml").toFile())
                .getElementsByTagName("testcase");
        Map<String, String> results = new TreeMap<>();
        for (int i = 0, count = tests.getLength(); i < count; i++) {
            Element test = (Element) tests.item(i);
            String result = PASSED;
            for (String ending : List.of("skipped", "failure", "error")) {
                if (test.getElementsByTagName(ending).item(0) instanceof Element found) {
                    result = (ending + " " + found.getAttribute("type")).strip();
                }
            }
            // The first line is the test's unique id.
            String output = test.getElementsByTagName("system-out").item(0).getTextContent();
            results.put(output.strip().lines().findFirst().orElseThrow(), result);
        }
        return results;
    }
}
