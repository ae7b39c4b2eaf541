package dev.systally.tests.launch;

import java.io.IOException;
import java.util.TreeSet;

/** Prints what an agent could change behind an application's back. */
public final class Surroundings {
    private Surroundings() {}

    public static void main(String[] args) throws IOException {
        Greeter.awaitEndOfInput();
        Module base = Object.class.getModule();
        Module own = Surroundings.class.getModule();
        for (String name : new TreeSet<>(base.getPackages())) {
            if (base.isExported(name, own) && !name.startsWith("java")) {
                System.out.println(name + (base.isOpen(name, own) ? " is open" : " is exported"));
            }
        }
        for (String name : new TreeSet<>(System.getProperties().stringPropertyNames())) {
            System.out.println("property " + name);
        }
        for (Thread thread : Thread.getAllStackTraces().keySet()) {
            if (!thread.isDaemon()) {
                System.out.println("thread " + thread.getName());
            }
        }
        System.out.println("handler " + Thread.getDefaultUncaughtExceptionHandler());
        Greeter.greet();
    }
}
