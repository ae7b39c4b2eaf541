package dev.systally.tests.soak;

import static org.assertj.core.api.Assertions.assertThat;

import dev.systally.tests.fixture.Finished;
import dev.systally.tests.fixture.LongForm;
import dev.systally.tests.fixture.Project;
import dev.systally.tests.fixture.Running;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Runs the service under a copy of the jar in which chosen methods throw. */
@Execution(ExecutionMode.CONCURRENT)
@LongForm
class PlantedBugIT {
    private static final String BUG = "a planted bug";
    private static final int ROUNDS = 10;

    @TempDir
    Path folder;

    @Test
    void probeThatThrowsIsShownAsFailedAndTheRestCountsOn() throws IOException {
        Finished run =
                serve(Map.of("probe/logging/LogbackProbe$Event", "enter", "probe/route/ServletProbe", "setUp"), "");

        assertThat(run.agentLines())
                .hasSize(3)
                .anySatisfy(line -> assertThat(line).contains("probe logback failed", BUG))
                .anySatisfy(line -> assertThat(line).contains("probe servlet failed", BUG));
        assertThat(run.metrics().countBy("probe", "systally_probe_status", "state", "failed"))
                .containsOnlyKeys("logback", "servlet");
        assertThat(run.metrics().count("systally_hook_faults_total")).isEqualTo(1);
        assertThat(run.metrics().requests("route", "/export")).isEqualTo(ROUNDS);
        // By target: closing the last request's connection can flush a route's rows, and they then count for the
        // closer.
        String exports = run.metrics().batchedTarget("/export-*.csv");
        assertThat(run.metrics().count("systally_call_size_bytes_sum", "target", exports, "direction", "write"))
                .isEqualTo(2L * ROUNDS * Chore.ROWS.length());
    }

    @Test
    void hookThatKeepsThrowingIsToldOnce() throws IOException {
        Finished run = serve(Map.of("runtime/hook/Ledger", "sample"), "");

        assertThat(run.agentLines()).hasSize(2).last().asString().contains(BUG, "uncounted");
        assertThat(run.metrics().count("systally_hook_faults_total")).isGreaterThan(1);
    }

    @Test
    void debugPrintsEachFaultAndEachRewrittenClass() throws IOException {
        Finished run = serve(Map.of("runtime/hook/Ledger", "sample"), "debug=on,");

        List<String> lines = run.agentLines();
        long printed =
                lines.stream().filter(line -> line.contains("hook fault: ")).count();
        long skipped = lines.stream()
                .filter(line -> line.contains("more hook faults"))
                .mapToLong(line -> Long.parseLong(line.split(" ")[1]))
                .sum();
        assertThat(printed + skipped).isEqualTo(run.metrics().count("systally_hook_faults_total"));
        assertThat(run.stderr())
                .contains(BUG + "\n[systally]     at dev.systally.runtime.hook.Ledger.sample")
                .contains("[systally] rewrote java.io.FileOutputStream for jdk\n")
                .contains("[systally] rewrote org.apache.catalina.connector.CoyoteAdapter for tomcat\n");
    }

    private Finished serve(Map<String, String> methodByClass, String options) throws IOException {
        Path jar = Files.copy(Project.agentJar(), folder.resolve("buggy.jar"));
        try (FileSystem entries = FileSystems.newFileSystem(jar)) {
            for (Map.Entry<String, String> bug : methodByClass.entrySet()) {
                Path file = entries.getPath("private/dev/systally/" + bug.getKey() + ".classdata");
                Files.write(file, throwingFrom(bug.getValue(), Files.readAllBytes(file)));
            }
            joinBootClasses(entries.getPath("private"));
        }
        try (Running service = Load.service()
                .flags("-javaagent:" + jar + "=" + options
                        + "port=off,routes=/export,batch=all,batch.delay=10s,metrics.file=metrics.prom")
                .start()) {
            Load load = new Load(service);
            for (int i = 0; i < ROUNDS; i++) {
                load.round();
            }
            Finished run = service.finish().succeeded();
            NumberedLog log = new NumberedLog(run.folder().resolve("logs"));
            log.readToTheEnd();
            assertThat(log.lines()).isEqualTo(ROUNDS * Chore.LOG_LINES);
            return run;
        }
    }

    /** As the build does. */
    private static void joinBootClasses(Path root) throws IOException {
        Path list = root.resolve("dev/systally/install/boot-classes.txt");
        List<String> lines = new ArrayList<>();
        try (OutputStream all = Files.newOutputStream(list.resolveSibling("boot-classes.bin"))) {
            for (String line : Files.readAllLines(list)) {
                String name = line.substring(0, line.indexOf(' '));
                lines.add(name + " " + Files.copy(root.resolve(name + ".classdata"), all));
            }
        }
        Files.write(list, lines);
    }

    private static byte[] throwingFrom(String method, byte[] classFile) {
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        ClassVisitor planter = new ClassVisitor(Opcodes.ASM9, writer) {
            @Override
            public MethodVisitor visitMethod(int access, String name, String type, String signature, String[] thrown) {
                MethodVisitor code = super.visitMethod(access, name, type, signature, thrown);
                if (!name.equals(method)) {
                    return code;
                }
                String exception = "java/lang/IllegalStateException";
                code.visitCode();
                code.visitTypeInsn(Opcodes.NEW, exception);
                code.visitInsn(Opcodes.DUP);
                code.visitLdcInsn(BUG);
                code.visitMethodInsn(Opcodes.INVOKESPECIAL, exception, "<init>", "(Ljava/lang/String;)V", false);
                code.visitInsn(Opcodes.ATHROW);
                code.visitMaxs(0, 0);
                code.visitEnd();
                return null;
            }
        };
        new ClassReader(classFile).accept(planter, 0);
        return writer.toByteArray();
    }
}
