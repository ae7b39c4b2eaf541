package dev.systally.install;

import dev.systally.weave.GateAlias;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.Label;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;

/**
 * Has another core load and verify ASM while {@link Boot} defines the runtime. Nobody waits for it: the JVM makes
 * whoever needs one of these classes wait for that class alone.
 */
final class Preloader implements Runnable {
    private Preloader() {}

    static void start() {
        if (Runtime.getRuntime().availableProcessors() > 1) {
            new AgentThreads("load").newThread(new Preloader()).start();
        }
    }

    @Override
    public void run() {
        ClassReader reader = new ClassReader(GateAlias.classFile());
        ClassWriter writer = new ClassWriter(reader, 0);
        reader.accept(writer, 0);
        writer.visitMethod(Opcodes.ACC_STATIC, "run", Type.getMethodDescriptor(Type.VOID_TYPE), null, null)
                .visitLabel(new Label());
    }
}
