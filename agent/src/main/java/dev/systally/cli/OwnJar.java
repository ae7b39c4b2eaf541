package dev.systally.cli;

import java.net.URISyntaxException;
import java.nio.file.Path;
import picocli.CommandLine.ExitCode;

/** The jar that this command runs from. */
final class OwnJar {
    private OwnJar() {}

    /** Its path, which must be one that another JVM can load an agent from. */
    static Path asAgent() {
        Path jar = find();
        if (jar.toString().contains("=")) {
            throw new CommandFailure(
                    ExitCode.SOFTWARE, "the JVM cannot load an agent from a path with = in it. Move " + jar + ".");
        }
        return jar;
    }

    private static Path find() {
        try {
            // This class comes from the private loader, which has no code source.
            Class<?> launcher =
                    Class.forName("dev.systally.launch.Launcher", false, ClassLoader.getSystemClassLoader());
            return Path.of(
                    launcher.getProtectionDomain().getCodeSource().getLocation().toURI());
        } catch (ClassNotFoundException | URISyntaxException e) {
            throw new CommandFailure(ExitCode.SOFTWARE, "run this command as java -jar systally.jar.", e);
        }
    }
}
