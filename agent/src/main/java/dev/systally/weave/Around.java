package dev.systally.weave;

import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;

/** The code that goes around a call or a method's body. */
abstract class Around implements Opcodes {
    static final String GATE = GateAlias.NAME;

    /** No code here needs more of the stack than this. */
    static final int STACK = 16;

    /** Leaves a token on the stack. */
    abstract void before(MethodVisitor code, Variables variables);

    /** Runs with the result on the stack, and leaves it there. */
    abstract void returned(MethodVisitor code, Variables variables, Type result);

    /** Runs with the exception on the stack, and leaves it there. */
    abstract void threw(MethodVisitor code, Variables variables);

    /** Whether the token may say that the call is to be skipped. */
    boolean answerable() {
        return false;
    }

    /** Leaves, as a long, what a call that is skipped returns. */
    void answerOf(MethodVisitor code, Variables variables) {
        throw new IllegalStateException("the call cannot be skipped");
    }

    /** Where the token, the receiver and the arguments are among the local variables. */
    static final class Variables {
        final int token;
        final int self;
        final String owner;
        final Type[] types;
        final int[] slots;

        /** The first slot after the arguments. */
        final int end;

        Variables(int token, String owner, String descriptor, int firstArgument) {
            this.token = token;
            this.self = token + 1;
            this.owner = owner;
            types = Type.getArgumentTypes(descriptor);
            slots = new int[types.length];
            int slot = firstArgument;
            for (int i = 0; i < types.length; i++) {
                slots[i] = slot;
                slot += types[i].getSize();
            }
            end = slot;
        }

        Type load(MethodVisitor code, int argument) {
            if (argument >= types.length) {
                throw new IllegalArgumentException("a method of " + owner + " has no argument " + argument);
            }
            code.visitVarInsn(types[argument].getOpcode(ILOAD), slots[argument]);
            return types[argument];
        }
    }
}
