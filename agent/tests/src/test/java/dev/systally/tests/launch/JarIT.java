package dev.systally.tests.launch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.systally.tests.fixture.Project;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** What is in the packaged jar, and where. */
class JarIT {
    private static final String PRIVATE = "private/";
    private static final String LICENSES = "META-INF/licenses/";

    /** The packages of others in the jar, and the folder that holds the licence of each. */
    private static final Map<String, String> LIBRARIES = Map.ofEntries(
            Map.entry("net/bytebuddy/agent/", "byte-buddy-agent"),
            Map.entry("net/bytebuddy/jar/asm/", "byte-buddy"),
            Map.entry("io/micrometer/core/", "micrometer-core"),
            Map.entry("io/micrometer/common/", "micrometer-commons"),
            Map.entry("io/micrometer/registry/otlp/", "micrometer-registry-otlp"),
            Map.entry("io/micrometer/prometheusmetrics/", "micrometer-registry-prometheus"),
            Map.entry("io/prometheus/metrics/", "prometheus-metrics-core"),
            Map.entry("com/fasterxml/jackson/core/", "jackson-core"),
            Map.entry("com/glaforge/", "guessencoding"),
            Map.entry("com/github/icedland/", "iced-x86"),
            Map.entry("picocli/", "picocli"));

    private static final List<String> OWN =
            List.of("dev/systally/", "java/systally/", "sun/nio/ch/Systally", "sun/nio/fs/Systally");

    private static final Map<String, byte[]> ENTRIES = new TreeMap<>();

    @BeforeAll
    static void readTheJar() throws IOException {
        try (JarFile jar = new JarFile(Project.agentJar().toFile())) {
            for (JarEntry entry : Collections.list(jar.entries())) {
                ENTRIES.put(entry.getName(), jar.getInputStream(entry).readAllBytes());
            }
        }
    }

    @Test
    void isAtMostTenMegabytes() throws IOException {
        assertThat(Files.size(Project.agentJar())).isLessThanOrEqualTo(10_000_000);
    }

    @Test
    void showsTheApplicationOnlyTheLauncher() {
        assertThat(ENTRIES.keySet())
                .filteredOn(name -> !name.startsWith(PRIVATE) && !name.startsWith(LICENSES))
                .contains("dev/systally/launch/Launcher.class")
                .allMatch(name ->
                        name.equals(JarFile.MANIFEST_NAME) || name.matches("dev/systally/launch/[^/]+\\.class"));
        assertThat(ENTRIES.keySet()).noneMatch(name -> name.startsWith(PRIVATE) && name.endsWith(".class"));
    }

    @Test
    void launcherIsJava8AndTheRestIsAtMostJava11() {
        assertThat(named(".class")).isNotEmpty().allMatch(name -> javaVersion(name) == 8);
        assertThat(named(".classdata")).isNotEmpty().allMatch(name -> javaVersion(name) <= 11);
    }

    @Test
    void holdsNoCodeButOursAndThatOfTheListedLibraries() {
        assertThat(named(".classdata"))
                .allMatch(name -> Stream.concat(OWN.stream(), LIBRARIES.keySet().stream())
                        .anyMatch(known -> name.startsWith(PRIVATE + known)));
    }

    @Test
    void everyLibraryHasItsLicence() {
        LIBRARIES.forEach((code, library) -> {
            assertThat(named(".classdata")).as(code).anyMatch(name -> name.startsWith(PRIVATE + code));
            assertThat(texts(LICENSES + library + "/"))
                    .as("the licence of " + library)
                    .containsPattern("Apache License|Redistribution and use|Permission is hereby granted");
        });
    }

    @Test
    void noticesAndTheLicenceOfAsmAreKept() {
        assertThat(ENTRIES.keySet())
                .contains(
                        LICENSES + "byte-buddy/NOTICE",
                        LICENSES + "micrometer-core/NOTICE",
                        LICENSES + "jackson-core/NOTICE");
        assertThat(texts(LICENSES + "byte-buddy/")).contains("INRIA");
        assertThat(texts(LICENSES + "preact/")).contains("The MIT License");
    }

    private static List<String> named(String ending) {
        return ENTRIES.keySet().stream().filter(name -> name.endsWith(ending)).toList();
    }

    private static String texts(String folder) {
        return ENTRIES.entrySet().stream()
                .filter(entry -> entry.getKey().startsWith(folder))
                .map(entry -> new String(entry.getValue(), UTF_8))
                .collect(Collectors.joining());
    }

    private static int javaVersion(String name) {
        return ByteBuffer.wrap(ENTRIES.get(name)).getShort(6) - 44;
    }
}
