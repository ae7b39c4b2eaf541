package dev.systally.weave;

import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;

/**
 * Gives a native method a body: {@code return StandIns.name(this.fd, arguments)}. HotSpot lets a loaded class's method
 * lose its native flag, and gain it back at a detach. Wrapping the native instead would add a method, which it does not.
 */
final class StandIn extends MethodVisitor implements Opcodes {
    private static final String DESCRIPTOR = "java/io/FileDescriptor";

    private final String className;
    private final ClassOutline.Method method;
    private final String standIns;

    StandIn(MethodVisitor next, String className, ClassOutline.Method method, String standIns) {
        super(ASM9, next);
        this.className = className;
        this.method = method;
        this.standIns = standIns;
    }

    /** The stand-in takes the descriptor, and then the native's own arguments. */
    static String descriptorFor(ClassOutline.Method method) {
        return "(L" + DESCRIPTOR + ";" + method.descriptor.substring(1);
    }

    @Override
    public void visitEnd() {
        mv.visitCode();
        mv.visitVarInsn(ALOAD, 0);
        if (!className.equals(DESCRIPTOR)) {
            mv.visitFieldInsn(GETFIELD, className, "fd", "L" + DESCRIPTOR + ";");
        }
        int slot = 1;
        for (Type argument : Type.getArgumentTypes(method.descriptor)) {
            mv.visitVarInsn(argument.getOpcode(ILOAD), slot);
            slot += argument.getSize();
        }
        mv.visitMethodInsn(INVOKESTATIC, standIns, method.name, descriptorFor(method), false);
        mv.visitInsn(Type.getReturnType(method.descriptor).getOpcode(IRETURN));
        mv.visitMaxs(slot + 1, slot);
        super.visitEnd();
    }
}
