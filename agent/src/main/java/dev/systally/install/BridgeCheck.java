package dev.systally.install;

import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;
import org.jspecify.annotations.Nullable;

/**
 * Proves that a bridge into java.base links, from its own code. The JVM links each call only when it is first made,
 * which would be with bytes already held. Nothing is called, and no class is initialised.
 */
final class BridgeCheck extends ClassVisitor {
    private @Nullable String missing;

    private BridgeCheck() {
        super(Opcodes.ASM9);
    }

    /** A member of the JDK's internals that the class, such as {@code sun/nio/ch/SystallySockets}, uses in vain. */
    static @Nullable String missingFor(String bridge) throws IOException {
        BridgeCheck check = new BridgeCheck();
        try (InputStream in = BridgeCheck.class.getResourceAsStream("/" + bridge + ".classdata")) {
            new ClassReader(in.readAllBytes()).accept(check, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
        }
        return check.missing;
    }

    @Override
    public MethodVisitor visitMethod(int access, String caller, String type, String signature, String[] thrown) {
        return new MethodVisitor(Opcodes.ASM9) {
            @Override
            public void visitMethodInsn(int opcode, String owner, String name, String descriptor, boolean isInterface) {
                check(owner, name, descriptor, opcode == Opcodes.INVOKESTATIC);
            }

            @Override
            public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
                check(owner, name, descriptor, opcode == Opcodes.GETSTATIC || opcode == Opcodes.PUTSTATIC);
            }
        };
    }

    private void check(String owner, String name, String descriptor, boolean isStatic) {
        if ((owner.startsWith("sun/") || owner.startsWith("jdk/")) && !owner.contains("/Systally")) {
            Member found = find(owner, name, descriptor);
            if (found == null
                    || Modifier.isPrivate(found.getModifiers())
                    || Modifier.isStatic(found.getModifiers()) != isStatic) {
                missing = owner.replace('/', '.') + "." + name;
            }
        }
    }

    private static @Nullable Member find(String owner, String name, String descriptor) {
        Class<?> type;
        try {
            type = Class.forName(owner.replace('/', '.'), false, null);
        } catch (ClassNotFoundException e) {
            return null;
        }
        for (; type != null; type = type.getSuperclass()) {
            for (Method method : type.getDeclaredMethods()) {
                if (method.getName().equals(name)
                        && Type.getMethodDescriptor(method).equals(descriptor)) {
                    return method;
                }
            }
            for (Field field : type.getDeclaredFields()) {
                if (field.getName().equals(name)
                        && Type.getDescriptor(field.getType()).equals(descriptor)) {
                    return field;
                }
            }
        }
        return null;
    }
}
