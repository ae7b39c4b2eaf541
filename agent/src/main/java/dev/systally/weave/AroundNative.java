package dev.systally.weave;

import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Type;
import org.jspecify.annotations.Nullable;

/** Calls the hooks around one native, passing the operands that its row names. */
final class AroundNative extends Around {
    private static final Type DESCRIPTOR = Type.getObjectType("java/io/FileDescriptor");
    private static final int SIZE = 3;

    /** The native's name, and maybe the start of its descriptor. */
    final String name;

    private final int row;
    private final boolean answerable;
    private final @Nullable String[] operands;

    /** The operands are the sources of subject, object, at, size and flags, as the table writes them. */
    AroundNative(String name, int row, boolean answerable, @Nullable String[] operands) {
        this.name = name;
        this.row = row;
        this.answerable = answerable;
        this.operands = operands;
    }

    @Override
    boolean answerable() {
        return answerable;
    }

    @Override
    void answerOf(MethodVisitor code, Variables variables) {
        code.visitVarInsn(ALOAD, variables.token);
        code.visitMethodInsn(INVOKESTATIC, GATE, "answerOf", "(Ljava/lang/Object;)J", false);
    }

    @Override
    void before(MethodVisitor code, Variables variables) {
        code.visitIntInsn(SIPUSH, row);
        // The subject goes in one of two parameters, according to its type.
        Type subject = load(code, variables, operands[0]);
        if (subject == null || isReference(subject)) {
            if (subject == null) {
                code.visitInsn(ACONST_NULL);
            }
            code.visitLdcInsn(-1L);
        } else {
            widen(code, subject);
            code.visitInsn(ACONST_NULL);
            code.visitInsn(DUP_X2);
            code.visitInsn(POP);
        }
        Type object = load(code, variables, operands[1]);
        if (object == null) {
            code.visitInsn(ACONST_NULL);
        } else if (!isReference(object)) {
            throw unexpected(object);
        }
        for (int i = 2; i < operands.length; i++) {
            loadNumber(code, variables, operands[i]);
        }
        String descriptor = "(ILjava/lang/Object;JLjava/lang/Object;JJJ)Ljava/lang/Object;";
        code.visitMethodInsn(INVOKESTATIC, GATE, "before", descriptor, false);
    }

    private void loadNumber(MethodVisitor code, Variables variables, @Nullable String source) {
        Type number = load(code, variables, source);
        if (number == null) {
            code.visitInsn(LCONST_0);
        } else {
            widen(code, number);
        }
    }

    private static @Nullable Type load(MethodVisitor code, Variables variables, @Nullable String source) {
        if (source == null) {
            return null;
        }
        if (source.startsWith("#")) {
            code.visitLdcInsn(Long.parseLong(source.substring(1)));
            return Type.LONG_TYPE;
        }
        int dot = source.indexOf('.');
        Type type;
        if (source.startsWith("this")) {
            code.visitVarInsn(ALOAD, variables.self);
            type = Type.getObjectType(variables.owner);
        } else {
            type = variables.load(code, Integer.parseInt(dot < 0 ? source : source.substring(0, dot)));
        }
        if (dot < 0) {
            return type;
        }
        String field = source.substring(dot + 1);
        Type fieldType = field.equals("fd") ? DESCRIPTOR : Type.INT_TYPE;
        code.visitFieldInsn(GETFIELD, type.getInternalName(), field, fieldType.getDescriptor());
        return fieldType;
    }

    private static boolean isReference(Type type) {
        return type.getSort() >= Type.ARRAY;
    }

    private void widen(MethodVisitor code, Type type) {
        if (type.getSort() <= Type.INT) {
            code.visitInsn(I2L);
        } else if (type.getSort() != Type.LONG) {
            throw unexpected(type);
        }
    }

    private IllegalArgumentException unexpected(Type type) {
        return new IllegalArgumentException(name + " has an unexpected " + type.getClassName());
    }

    @Override
    void returned(MethodVisitor code, Variables variables, Type result) {
        code.visitInsn(result.getSize() == 0 ? LCONST_0 : result.getSize() == 1 ? DUP : DUP2);
        if (isReference(result)) {
            code.visitVarInsn(ALOAD, variables.token);
            code.visitMethodInsn(
                    INVOKESTATIC, GATE, "returnedObject", "(Ljava/lang/Object;Ljava/lang/Object;)V", false);
            return;
        }
        if (result.getSize() != 0) {
            widen(code, result);
        }
        code.visitIntInsn(SIPUSH, row);
        loadNumber(code, variables, operands[SIZE]);
        code.visitVarInsn(ALOAD, variables.token);
        code.visitMethodInsn(INVOKESTATIC, GATE, "returned", "(JIJLjava/lang/Object;)V", false);
    }

    @Override
    void threw(MethodVisitor code, Variables variables) {
        code.visitInsn(DUP);
        code.visitIntInsn(SIPUSH, row);
        code.visitVarInsn(ALOAD, variables.token);
        code.visitMethodInsn(INVOKESTATIC, GATE, "threw", "(Ljava/lang/Throwable;ILjava/lang/Object;)V", false);
    }
}
