package dev.systally.config;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.HashMap;
import java.util.Map;

/**
 * The process's variables. The first {@link System#getenv} fixes what it will ever give, and on later JDKs also
 * {@code jdk.lang.Process.launchMechanism}, so that call is left to the application.
 */
public final class Environment {
    private Environment() {}

    public static Map<String, String> read() {
        // A program that embeds a JVM may have set variables since it began, which /proc does not show.
        if (!"SUN_STANDARD".equals(System.getProperty("sun.java.launcher"))) {
            return System.getenv();
        }
        try (InputStream in = new FileInputStream("/proc/self/environ")) {
            String all = new String(in.readAllBytes(), Charset.forName(System.getProperty("sun.jnu.encoding")));
            Map<String, String> variables = new HashMap<>();
            for (String variable : all.split("\0", -1)) {
                int equals = variable.indexOf('=');
                if (equals > 0) {
                    variables.putIfAbsent(variable.substring(0, equals), variable.substring(equals + 1));
                }
            }
            return variables;
        } catch (IOException | IllegalArgumentException e) {
            // Not Linux, or a java that has been given capabilities.
            return System.getenv();
        }
    }
}
