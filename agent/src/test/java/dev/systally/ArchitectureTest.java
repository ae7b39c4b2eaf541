package dev.systally;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackages;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.bytebuddy.jar.asm.ClassReader;
import org.junit.jupiter.api.Test;

/** Which package may import which, and what code that runs inside hooks may not do. */
class ArchitectureTest {
    private static final String ROOT = "dev.systally.";
    private static final String SHARED_BY_CURES = ROOT + "runtime.cure.outbound";
    private static final String[] BOOT = {
        "dev.systally.runtime..", "dev.systally.collector.term", "java.systally", "sun.nio.ch", "sun.nio.fs"
    };

    /** What each package, with its subpackages, may import of Systally besides itself. */
    private static final Map<String, List<String>> MAY_IMPORT = Map.ofEntries(
            Map.entry("launch", List.of()),
            Map.entry("mute", List.of()),
            Map.entry("config", List.of()),
            Map.entry("control", List.of()),
            Map.entry("runtime", List.of("collector.term")),
            Map.entry("spool", List.of("runtime.cure.write", "config")),
            Map.entry("libc", List.of("runtime")),
            Map.entry("weave", List.of("runtime", "collector.term")),
            Map.entry("probe", List.of("weave", "runtime", "config", "collector.model", "collector.term")),
            Map.entry(
                    "install", List.of("probe", "weave", "libc", "runtime", "spool", "config", "control", "collector")),
            Map.entry(
                    "cli",
                    List.of("config", "control", "spool", "libc", "runtime.count", "runtime.label", "collector")),
            Map.entry("collector", List.of()));

    /** Each may import only those before it. */
    private static final List<List<String>> LAYERS = List.of(
            List.of(
                    "runtime.jvm",
                    "runtime.label",
                    "runtime.count",
                    "runtime.exchange",
                    "runtime.request",
                    "runtime.bridge",
                    "runtime.tally",
                    "runtime.fd",
                    "runtime.hook",
                    "runtime.cure"),
            List.of(
                    "collector.term",
                    "collector.model",
                    "collector.finding",
                    "collector.report",
                    "collector.budget",
                    "collector.export"));

    private static final JavaClasses OURS = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .withImportOption(file -> !file.contains("/sun/nio/") || file.contains("/Systally"))
            .importPackages("dev.systally", "java.systally", "sun.nio.ch", "sun.nio.fs");

    @Test
    void everyPackageHasItsPlace() {
        classes()
                .should()
                .resideInAnyPackage(withSubpackages(MAY_IMPORT.keySet().stream()))
                .orShould()
                .resideInAnyPackage(BOOT)
                .check(OURS);
    }

    @Test
    void importsRunOneWay() {
        MAY_IMPORT.forEach((name, allowed) -> noClasses()
                .that()
                .resideInAPackage(ROOT + name + "..")
                .should()
                .dependOnClassesThat(resideInAPackage(ROOT + ".")
                        .and(resideOutsideOfPackages(
                                withSubpackages(Stream.concat(Stream.of(name), allowed.stream())))))
                .allowEmptyShould(true)
                .check(OURS));
    }

    @Test
    void theRoomsOfTheRuntimeAndOfTheCollectorAreInOrder() {
        for (List<String> layers : LAYERS) {
            for (int i = 1; i < layers.size(); i++) {
                noClasses()
                        .that()
                        .resideInAnyPackage(withSubpackages(layers.subList(0, i).stream()))
                        .should()
                        .dependOnClassesThat(resideInAPackage(ROOT + layers.get(i) + ".."))
                        .check(OURS);
            }
        }
    }

    @Test
    void noPackageIsInACycle() {
        slices().matching("dev.systally.(**)").should().beFreeOfCycles().check(OURS);
    }

    @Test
    void noCureKnowsAnother() {
        slices().matching("dev.systally.runtime.cure.(*)")
                .should()
                .notDependOnEachOther()
                .ignoreDependency(resideOutsideOfPackages(SHARED_BY_CURES), resideInAPackage(SHARED_BY_CURES))
                .check(OURS);
    }

    @Test
    void noNameMeansTwoThings() {
        assertThat(OURS.stream()
                        .filter(type ->
                                type.isTopLevelClass() && !type.getName().endsWith("package-info"))
                        .map(JavaClass::getSimpleName))
                .doesNotHaveDuplicates();
    }

    @Test
    void bootCodeAndTheLauncherNeedOnlyWhatEveryJvmHas() {
        String[] javaBase = Object.class.getModule().getPackages().toArray(String[]::new);
        DescribedPredicate<JavaClass> alwaysThere =
                resideInAnyPackage(javaBase).as("are in java.base").or(resideInAPackage("org.jspecify.."));

        classes()
                .that()
                .resideInAnyPackage(BOOT)
                .should()
                .onlyDependOnClassesThat(alwaysThere.or(resideInAnyPackage(BOOT)))
                .check(OURS);
        classes()
                .that()
                .resideInAPackage(ROOT + "launch")
                .should()
                .onlyDependOnClassesThat(alwaysThere.or(resideInAnyPackage(ROOT + "launch", "java.lang.instrument")))
                .check(OURS);
    }

    /** Linking an invokedynamic loads classes, which inside a hook or the transformer can fail for good. */
    @Test
    void hooksAndTheTransformerHaveNoLambdasOrIndyConcatenation() {
        JavaClasses inside = OURS.that(resideInAnyPackage(BOOT)
                .or(resideInAnyPackage(withSubpackages(Stream.of("launch", "weave", "probe")))));

        assertThat(inside)
                .isNotEmpty()
                .filteredOn(ArchitectureTest::hasInvokeDynamic)
                .isEmpty();
    }

    @Test
    void nothingStartsJavaLoggingOrJmx() {
        noClasses()
                .should()
                .accessClassesThat()
                .resideInAnyPackage(
                        "java.util.logging", "java.lang.management", "javax.management..", "com.sun.net.httpserver")
                .check(OURS);
    }

    @Test
    void onlyTheCommandLineWritesToStdoutOrExits() {
        noClasses()
                .that()
                .resideOutsideOfPackages(ROOT + "cli", ROOT + "launch")
                .should()
                .accessField(System.class, "out")
                .orShould()
                .callMethod(System.class, "exit", int.class)
                .check(OURS);
    }

    private static String[] withSubpackages(Stream<String> names) {
        return names.map(name -> ROOT + name + "..").toArray(String[]::new);
    }

    private static boolean hasInvokeDynamic(JavaClass type) {
        try (InputStream in = type.getSource().orElseThrow().getUri().toURL().openStream()) {
            ClassReader file = new ClassReader(in);
            int invokeDynamicTag = 18;
            // The second slot of a long or a double in the constant pool has no offset.
            return IntStream.range(1, file.getItemCount())
                    .map(file::getItem)
                    .anyMatch(offset -> offset > 0 && file.readByte(offset - 1) == invokeDynamicTag);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
