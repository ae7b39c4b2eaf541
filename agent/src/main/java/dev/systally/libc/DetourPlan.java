package dev.systally.libc;

import com.github.icedland.iced.x86.Code;
import com.github.icedland.iced.x86.FlowControl;
import com.github.icedland.iced.x86.Instruction;
import com.github.icedland.iced.x86.Mnemonic;
import com.github.icedland.iced.x86.OpKind;
import com.github.icedland.iced.x86.Register;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Chooses a {@link Detour} for each syscall in a library. One that has none is left alone, and goes uncounted.
 *
 * <p>No choice rests on knowing every branch for its safety, since those through a table cannot be known: a stub does
 * all that the replaced instruction did, however it was reached. A branch that was missed can only cost a count.
 */
final class DetourPlan {
    private static final int MOST_MOVED = 12;
    private static final int FUNCTION_ALIGNMENT = 16;

    /** rt_sigreturn, clone, fork, vfork, execve, exit, exit_group, execveat and clone3 return twice or never. */
    private static final Set<Integer> DO_NOT_RETURN_ONCE = Set.of(15, 56, 57, 58, 59, 60, 231, 322, 435);

    private static final Set<Integer> SETTERS =
            Set.of(Mnemonic.MOV, Mnemonic.LEA, Mnemonic.XOR, Mnemonic.OR, Mnemonic.AND);

    /** The bit of a thread's state that says that it has been cancelled. */
    private static final int CANCELED_BITMASK = 8;

    private static final int MOST_IN_CANCELLABLE_ROUTINE = 16;

    final List<Detour> detours = new ArrayList<>();

    /** The addresses of the syscalls that have no detour. */
    final List<Long> missed = new ArrayList<>();

    private final Disassembly code;
    private final Set<Long> replaced = new HashSet<>();

    DetourPlan(Disassembly code) {
        this.code = code;
        for (Instruction syscall : code.syscalls) {
            Instruction routine = cancellableRoutineOf(syscall);
            if (routine != null) {
                code.callsTo(routine.getIP()).forEach(call -> add(Detour.atCall(call)));
            } else if (!add(choose(syscall))) {
                missed.add(syscall.getIP());
            }
        }
    }

    boolean has(Detour.Form form) {
        return detours.stream().anyMatch(detour -> detour.form == form);
    }

    /** The instruction after one syscall may be the one before the next. */
    private boolean add(@Nullable Detour detour) {
        return detour != null && replaced.add(detour.replaced().getIP()) && detours.add(detour);
    }

    /**
     * A detour before the syscall is the better, since a call that blocks is counted at once. But a branch may join the
     * way after the jump. And the kernel ends a uprobe on a function by writing the file's first byte back, which would
     * turn a jump there into something else.
     */
    private @Nullable Detour choose(Instruction syscall) {
        Detour before = before(syscall);
        boolean flawless = before != null
                && !code.isEntered(before.replaced().getNextIP(), syscall.getNextIP())
                && !mayBeginFunction(before.replaced());
        Detour after = flawless ? null : after(syscall);
        return after != null ? after : before;
    }

    private @Nullable Detour before(Instruction syscall) {
        List<Instruction> moved = new ArrayList<>();
        Instruction earlier = code.before(syscall);
        while (earlier != null && canMove(earlier) && moved.size() < MOST_MOVED) {
            moved.add(0, earlier);
            if (hasRoomForJump(earlier)) {
                return Detour.before(moved);
            }
            earlier = code.before(earlier);
        }
        return null;
    }

    /** The syscall has overwritten its number by then, so this looks back for where that came from. */
    private @Nullable Detour after(Instruction syscall) {
        Instruction next = code.after(syscall);
        if (next == null || !(next.getCode() == Code.RETNQ ? isPadded(next) : canMove(next) && hasRoomForJump(next))) {
            return null;
        }
        Set<Integer> changed = new HashSet<>(Set.of(Register.RAX, Register.RCX, Register.R11));
        for (Instruction earlier = code.before(syscall);
                earlier != null && setsOneRegister(earlier) && !code.isEntered(earlier.getNextIP(), next.getIP() + 1);
                earlier = code.before(earlier)) {
            int register = Register.getFullRegister(earlier.getOp0Register());
            if (register == Register.RAX) {
                return after(earlier, changed, next);
            }
            changed.add(register);
        }
        return null;
    }

    private static @Nullable Detour after(Instruction setsEax, Set<Integer> changedSince, Instruction next) {
        if (setsEax.getCode() == Code.MOV_R32_IMM32) {
            int number = setsEax.getImmediate32();
            return DO_NOT_RETURN_ONCE.contains(number) ? null : Detour.afterConstant(number, next);
        }
        int source = setsEax.getOp1Kind() == OpKind.REGISTER ? setsEax.getOp1Register() : Register.NONE;
        if (setsEax.getMnemonic() == Mnemonic.XOR && source == Register.EAX) {
            return Detour.afterConstant(0, next);
        }
        boolean survives = Register.isGPR32(source) && !changedSince.contains(Register.getFullRegister(source));
        return setsEax.getMnemonic() == Mnemonic.MOV && survives ? Detour.afterRegister(source, next) : null;
    }

    /** It changes its first operand, which is a register, and no other. */
    private static boolean setsOneRegister(Instruction instruction) {
        return SETTERS.contains(instruction.getMnemonic()) && instruction.getOp0Kind() == OpKind.REGISTER;
    }

    /** It goes on to the next instruction, and leaves no return address behind. */
    private static boolean canMove(Instruction instruction) {
        return instruction.getFlowControl() == FlowControl.NEXT || instruction.isJccShortOrNear();
    }

    /** Older versions branch into the middle of an instruction, to skip its lock prefix while there is one thread. */
    private boolean hasRoomForJump(Instruction instruction) {
        return instruction.getLength() >= Detour.JUMP_BYTES
                && !code.isEntered(instruction.getIP() + 1, instruction.getNextIP());
    }

    /** Whether the rest of a jump at this {@code ret} would lie in the padding before the next function, which never runs. */
    private boolean isPadded(Instruction ret) {
        long end = ret.getIP() + Detour.JUMP_BYTES;
        if (ret.getIP() / FUNCTION_ALIGNMENT != (end - 1) / FUNCTION_ALIGNMENT
                || code.isEntered(ret.getNextIP(), end)) {
            return false;
        }
        Instruction padding = code.after(ret);
        while (padding != null && padding.getMnemonic() == Mnemonic.NOP) {
            if (padding.getNextIP() >= end) {
                return true;
            }
            padding = code.after(padding);
        }
        return false;
    }

    private boolean mayBeginFunction(Instruction instruction) {
        Instruction previous = code.before(instruction);
        return instruction.getIP() % FUNCTION_ALIGNMENT == 0
                && (previous == null || previous.getMnemonic() == Mnemonic.NOP || !canMove(previous));
    }

    /**
     * From 2.41, each call that can be cancelled goes through one routine, which tests the thread's state at rdi and makes
     * the syscall in rsi. The handler of a cancel acts only if it has interrupted that routine: in a stub between the
     * test and the syscall, the thread would miss it and block. So its callers take the detour.
     *
     * @return the routine's first instruction, if the syscall is in it
     */
    private @Nullable Instruction cancellableRoutineOf(Instruction syscall) {
        boolean takesNumber = false;
        boolean testsState = false;
        Instruction earlier = code.before(syscall);
        for (int i = 0; i < MOST_IN_CANCELLABLE_ROUTINE && earlier != null && canMove(earlier); i++) {
            takesNumber |= earlier.getMnemonic() == Mnemonic.MOV
                    && earlier.getOp0Register() == Register.RAX
                    && earlier.getOp1Register() == Register.RSI;
            testsState |= earlier.getCode() == Code.TEST_RM8_IMM8
                    && earlier.getMemoryBase() == Register.RDI
                    && earlier.getImmediate8() == CANCELED_BITMASK;
            if (code.isEntered(earlier)) {
                return takesNumber && testsState ? earlier : null;
            }
            earlier = code.before(earlier);
        }
        return null;
    }
}
