package dev.systally.weave;

import java.util.ArrayList;
import java.util.List;
import net.bytebuddy.jar.asm.AnnotationVisitor;
import net.bytebuddy.jar.asm.Label;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;
import net.bytebuddy.jar.asm.TypePath;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites the chosen calls in one method, as if its source said:
 *
 * <pre>
 * token = before(operands);
 * if (isAnswered(token)) result = answerOf(token);
 * else {
 *     try { result = call(arguments); } catch (Throwable t) { threw(t, token); throw t; }
 *     returned(result, token);
 * }
 * </pre>
 */
final class CallSites extends MethodVisitor implements Opcodes {
    /** The most local variables that a site may take. */
    static final int VARIABLES = 24;

    /** Chooses calls. */
    interface Finder {
        /** A quick test that spares decoding the rest. */
        boolean wants(String owner);

        @Nullable
        Around at(String owner, String name, String descriptor);
    }

    private final FrameTracker code;
    private final Finder finder;
    private final int firstFree;
    private final List<Label[]> tryBlocks = new ArrayList<>();
    private final List<@Nullable String> caught = new ArrayList<>();
    private int end;

    CallSites(FrameTracker code, Finder finder, int firstFree) {
        super(ASM9, code);
        this.code = code;
        this.finder = finder;
        this.firstFree = firstFree;
    }

    /** The first handler that matches wins, so the method's own wait until ours are written. */
    @Override
    public void visitTryCatchBlock(Label from, Label to, Label handler, @Nullable String type) {
        tryBlocks.add(new Label[] {from, to, handler});
        caught.add(type);
    }

    /** These name a handler by its index, which has moved. No API reads them at run time. */
    @Override
    public @Nullable AnnotationVisitor visitTryCatchAnnotation(int type, TypePath path, String name, boolean visible) {
        return null;
    }

    @Override
    public void visitMethodInsn(int opcode, String owner, String name, String descriptor, boolean isInterface) {
        Around around = finder.wants(owner) && !name.equals("<init>") ? finder.at(owner, name, descriptor) : null;
        if (around == null) {
            super.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
            return;
        }
        Around.Variables variables = new Around.Variables(firstFree, owner, descriptor, firstFree + 2);
        if (variables.end > firstFree + VARIABLES) {
            throw new IllegalArgumentException(owner + "." + name + " has too many arguments");
        }
        end = Math.max(end, variables.end);
        for (int i = variables.types.length - 1; i >= 0; i--) {
            code.visitVarInsn(variables.types[i].getOpcode(ISTORE), variables.slots[i]);
        }
        // The receiver stays on the stack, so that the message of a NullPointerException still names it.
        code.visitInsn(opcode == INVOKESTATIC ? ACONST_NULL : DUP);
        code.visitVarInsn(ASTORE, variables.self);
        around.before(code, variables);
        code.visitVarInsn(ASTORE, variables.token);

        Type result = Type.getReturnType(descriptor);
        Label done = new Label();
        if (around.answerable()) {
            skipIfAnswered(around, variables, opcode != INVOKESTATIC, result, done);
        }
        Object[][] before = code.save();
        for (int i = 0; i < variables.types.length; i++) {
            variables.load(code, i);
        }
        Label from = new Label();
        Label to = new Label();
        Label handler = new Label();
        code.visitTryCatchBlock(from, to, handler, null);
        code.visitLabel(from);
        code.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
        code.visitLabel(to);
        around.returned(code, variables, result);
        Object[][] after = code.save();
        code.visitJumpInsn(GOTO, done);

        // The handler sits here and not at the method's end, so that the method's own handlers cover its throw.
        code.startBlock(handler, before, true);
        around.threw(code, variables);
        code.visitInsn(ATHROW);
        code.startBlock(done, after, false);
        // The next instruction may have a frame of its own, and two cannot share a place.
        code.visitInsn(NOP);
    }

    private void skipIfAnswered(
            Around around, Around.Variables variables, boolean hasReceiver, Type result, Label done) {
        Label call = new Label();
        Object[][] types = code.save();
        code.visitVarInsn(ALOAD, variables.token);
        code.visitMethodInsn(INVOKESTATIC, Around.GATE, "isAnswered", "(Ljava/lang/Object;)Z", false);
        code.visitJumpInsn(IFEQ, call);
        if (hasReceiver) {
            code.visitInsn(POP);
        }
        if (result.getSize() > 0) {
            around.answerOf(code, variables);
            code.visitInsn(result.getSize() == 1 ? L2I : NOP);
        }
        code.visitJumpInsn(GOTO, done);
        code.startBlock(call, types, false);
    }

    @Override
    public void visitMaxs(int maxStack, int maxLocals) {
        for (int i = 0; i < tryBlocks.size(); i++) {
            Label[] block = tryBlocks.get(i);
            super.visitTryCatchBlock(block[0], block[1], block[2], caught.get(i));
        }
        super.visitMaxs(maxStack + Around.STACK, Math.max(maxLocals, end));
    }
}
