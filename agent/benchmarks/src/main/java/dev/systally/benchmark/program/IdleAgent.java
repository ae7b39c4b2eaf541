package dev.systally.benchmark.program;

import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;

/** The least that an agent which rewrites classes can cost: it is shown every class, and changes none. */
public final class IdleAgent implements ClassFileTransformer {
    private IdleAgent() {}

    public static void premain(String arguments, Instrumentation instrumentation) {
        instrumentation.addTransformer(new IdleAgent(), true);
    }
}
