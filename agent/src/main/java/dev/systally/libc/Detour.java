package dev.systally.libc;

import com.github.icedland.iced.x86.Instruction;
import com.github.icedland.iced.x86.Register;
import java.util.List;

/**
 * The way by which one of libc's syscalls is counted: one instruction near it becomes a jump to a stub.
 *
 * <p>Only ever one instruction is replaced, and never the {@code syscall}. So wherever a thread is when the code is
 * swapped, and wherever a signal handler or a blocked call returns to, an instruction begins there that does the same.
 */
final class Detour {
    /** The length of the jump. */
    static final int JUMP_BYTES = 5;

    enum Form {
        /** The stub runs all from the replaced instruction up to the syscall, counts eax, and jumps to the syscall. */
        BEFORE,
        /** The stub counts what had been put in eax, and runs the replaced instruction, which follows the syscall. */
        AFTER,
        /** The replaced instruction calls a routine that makes the syscall in esi. The stub counts that on the way. */
        CALL
    }

    final Form form;

    /** What the stub does in libc's place. The first is the one that is replaced. */
    final List<Instruction> moved;

    /** For a detour after the syscall: its number, if that is a constant, and else the register that still holds it. */
    final int number;

    final int numberRegister;

    private Detour(Form form, List<Instruction> moved, int number, int numberRegister) {
        this.form = form;
        this.moved = List.copyOf(moved);
        this.number = number;
        this.numberRegister = numberRegister;
    }

    static Detour before(List<Instruction> upToSyscall) {
        return new Detour(Form.BEFORE, upToSyscall, -1, Register.NONE);
    }

    static Detour afterConstant(int number, Instruction next) {
        return new Detour(Form.AFTER, List.of(next), number, Register.NONE);
    }

    static Detour afterRegister(int register, Instruction next) {
        return new Detour(Form.AFTER, List.of(next), -1, register);
    }

    static Detour atCall(Instruction call) {
        return new Detour(Form.CALL, List.of(call), -1, Register.NONE);
    }

    Instruction replaced() {
        return moved.get(0);
    }

    /** The address after the last instruction that is moved. */
    long end() {
        return moved.get(moved.size() - 1).getNextIP();
    }
}
