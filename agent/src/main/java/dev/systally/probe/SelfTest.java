package dev.systally.probe;

import dev.systally.runtime.count.Cells;
import dev.systally.runtime.count.Outcomes;
import dev.systally.runtime.count.SampledSite;
import dev.systally.runtime.count.Syscall;
import dev.systally.runtime.label.Route;
import dev.systally.runtime.label.Targets;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import org.jspecify.annotations.Nullable;
import sun.nio.ch.SystallyStandIns;
import sun.nio.fs.DefaultFileSystemProvider;

/** Makes a few known calls on the agent's own jar, and checks that the hooks counted them. */
public final class SelfTest {
    private SelfTest() {}

    /** Returns what went uncounted, or null. The thread must be working for the agent. */
    public static @Nullable String run(String jar) throws IOException {
        // Sampling loads classes on its first use, which had better be here than inside the application's call.
        SampledSite.of(new Throwable().getStackTrace(), null);
        long stats = calls(Syscall.STAT);
        if (new File(jar).length() > 0 && calls(Syscall.STAT) == stats) {
            return "File.length was not counted";
        }
        stats = calls(Syscall.STAT);
        if (Files.readAttributes(pathOf(jar), BasicFileAttributes.class).size() > 0 && calls(Syscall.STAT) == stats) {
            return "Files.readAttributes was not counted";
        }
        long reads = calls(Syscall.READ);
        try (InputStream in = new FileInputStream(jar)) {
            return in.read() >= 0 && calls(Syscall.READ) == reads ? "FileInputStream.read was not counted" : null;
        }
    }

    /** Paths.get would fix the default provider before main can choose one. */
    private static Path pathOf(String file) {
        try {
            return DefaultFileSystemProvider.theFileSystem().getPath(file);
        } catch (NoSuchMethodError e) {
            // Early updates of JDK 11.
            return Path.of(file);
        }
    }

    private static long calls(Syscall syscall) {
        return Outcomes.calls(
                Cells.of(Route.AGENT, Targets.UNNAMED_FILE, syscall).read());
    }

    /** A class file with a call site in it, to rehearse rewriting on. */
    public static byte[] classFile() throws IOException {
        try (InputStream in = SelfTest.class.getResourceAsStream("SelfTest.classdata")) {
            return in.readAllBytes();
        }
    }

    /** That call site. */
    static long position(FileDescriptor file) throws IOException {
        return SystallyStandIns.getFilePointer(file);
    }
}
