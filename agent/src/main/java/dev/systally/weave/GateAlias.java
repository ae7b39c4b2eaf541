package dev.systally.weave;

import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.Opcodes;

/**
 * The name by which rewritten code calls the gate: an empty subclass of it in {@code java.lang}. The JVM asks the
 * rewritten class's own loader for that name, and JBoss Modules passes on only packages that the JDK has. javac compiles
 * no class of that package, so it is made here.
 */
public final class GateAlias {
    public static final String NAME = "java/lang/SystallyGate";

    private GateAlias() {}

    public static byte[] classFile() {
        ClassWriter alias = new ClassWriter(0);
        alias.visit(Opcodes.V11, Opcodes.ACC_PUBLIC | Opcodes.ACC_FINAL, NAME, null, "java/systally/Gate", null);
        return alias.toByteArray();
    }

    /**
     * Whether this loader's classes can call it. A transformer may ask: the JVM is about to ask the same loader for a
     * superclass, with the same locks held. The JVM remembers a yes, so no rewritten code ever calls the loader.
     */
    public static boolean isSeenBy(ClassLoader loader) {
        try {
            return Class.forName(NAME.replace('/', '.'), false, loader).getClassLoader() == null;
        } catch (ClassNotFoundException | RuntimeException | LinkageError e) {
            return false;
        }
    }
}
