package dev.systally.tests.launch;

import io.micrometer.core.instrument.Metrics;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.util.List;
import net.bytebuddy.ByteBuddy;
import net.bytebuddy.ClassFileVersion;
import net.bytebuddy.dynamic.loading.ClassLoadingStrategy;
import net.bytebuddy.implementation.FixedValue;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.matcher.ElementMatchers;

/** Uses older versions of two libraries that the agent also has. */
public final class OwnLibraries {
    private OwnLibraries() {}

    public static void main(String[] args) throws IOException, ReflectiveOperationException {
        SimpleMeterRegistry registry = new SimpleMeterRegistry();
        Metrics.addRegistry(registry);
        Metrics.counter("greetings").increment();
        Greeter.awaitEndOfInput();

        Class<?> generated = new ByteBuddy(ClassFileVersion.JAVA_V8)
                .subclass(Object.class)
                .method(ElementMatchers.isToString())
                .intercept(FixedValue.value("generated"))
                .make()
                .load(OwnLibraries.class.getClassLoader(), ClassLoadingStrategy.Default.WRAPPER)
                .getLoaded();
        System.out.println(generated.getConstructor().newInstance());
        System.out.println(registry.getMetersAsString());
        for (Class<?> library : List.of(ByteBuddy.class, ClassReader.class, Metrics.class)) {
            System.out.println(library.getProtectionDomain().getCodeSource().getLocation());
        }
        Greeter.greet();
    }
}
