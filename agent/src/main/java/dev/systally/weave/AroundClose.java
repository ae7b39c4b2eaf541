package dev.systally.weave;

import java.util.Set;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Type;

/** Tells {@code SocketClose} of the start and the end of each public way to close a socket. */
final class AroundClose extends Around {
    private static final String HOOK = "dev/systally/runtime/hook/SocketClose";

    /** Those of TLS swallow what the close of the socket under them throws, so they are here too. */
    private static final Set<String> CLASSES = Set.of(
            "java/net/Socket",
            "java/nio/channels/spi/AbstractInterruptibleChannel",
            "sun/nio/ch/AsynchronousSocketChannelImpl",
            "sun/security/ssl/SSLSocketImpl",
            "sun/security/ssl/SSLSocketImpl$AppInputStream",
            "sun/security/ssl/SSLSocketImpl$AppOutputStream");

    /** Returns whether the class is one of them. */
    static boolean addTo(ClassOutline outline) {
        if (!CLASSES.contains(outline.name)) {
            return false;
        }
        for (ClassOutline.Method method : outline.methods()) {
            if (method.name.equals("close") && method.descriptor.equals("()V")) {
                method.wrappers.add(new AroundClose());
            }
        }
        return true;
    }

    @Override
    void before(MethodVisitor code, Variables variables) {
        code.visitMethodInsn(INVOKESTATIC, HOOK, "begin", "()Ljava/lang/Object;", false);
    }

    @Override
    void returned(MethodVisitor code, Variables variables, Type result) {
        end(code, variables, ICONST_1);
    }

    @Override
    void threw(MethodVisitor code, Variables variables) {
        end(code, variables, ICONST_0);
    }

    private static void end(MethodVisitor code, Variables variables, int returned) {
        code.visitVarInsn(ALOAD, variables.token);
        code.visitInsn(returned);
        code.visitMethodInsn(INVOKESTATIC, HOOK, "end", "(Ljava/lang/Object;Z)V", false);
    }
}
