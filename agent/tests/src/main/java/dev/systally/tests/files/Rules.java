package dev.systally.tests.files;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Properties;

/** Runs the check of every rule that fits in one JVM, and leaves each outcome in {@code results}. */
public final class Rules {
    private Rules() {}

    static Map<String, Scene.Check> checks() {
        Map<String, Scene.Check> checks = new LinkedHashMap<>();
        FileBarriers.addTo(checks);
        PublicNativeCalls.addTo(checks);
        ProcessBarriers.addTo(checks);
        Exclusions.addTo(checks);
        Guarantees.addTo(checks);
        ReadRules.addTo(checks);
        return checks;
    }

    public static void main(String[] arguments) throws IOException {
        Path folder = Path.of(arguments[0]);
        Board board = new Board(folder);
        Properties results = new Properties();
        // The first time loads classes, and to open a class file is a barrier that could stand in for a missing one.
        for (String round : new String[] {"first", "second"}) {
            Path scenes = Files.createDirectory(folder.resolve(round));
            for (Map.Entry<String, Scene.Check> check : checks().entrySet()) {
                try (Scene scene = new Scene(scenes.resolve(check.getKey()), board)) {
                    check.getValue().run(scene);
                    results.put(check.getKey(), "ok");
                } catch (Exception | AssertionError e) {
                    StringWriter trace = new StringWriter();
                    e.printStackTrace(new PrintWriter(trace));
                    results.put(check.getKey(), trace.toString());
                }
            }
        }
        try (var out = Files.newBufferedWriter(folder.resolve("results"))) {
            results.store(out, null);
        }
    }
}
