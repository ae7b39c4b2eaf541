package dev.systally.libc;

import com.github.icedland.iced.x86.Code;
import com.github.icedland.iced.x86.Instruction;
import com.github.icedland.iced.x86.Register;
import com.github.icedland.iced.x86.asm.CodeAssembler;
import com.github.icedland.iced.x86.asm.CodeLabel;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** The stubs of one library's detours, the patches that lead to them, and their unwind table. It only makes bytes. */
final class Stubs {
    /** Each stub has this much room. */
    static final int SIZE = 256;

    private static final byte CALL_OPCODE = (byte) 0xe8;
    private static final byte JUMP_OPCODE = (byte) 0xe9;

    final byte[] code;
    final List<Patch> patches = new ArrayList<>();
    final UnwindTable unwinding = new UnwindTable();

    private final CountingCode counting;

    /** The stubs are to lie at the address, one after another. */
    Stubs(List<Detour> detours, CountingCode counting, long address) {
        this.counting = counting;
        code = new byte[detours.size() * SIZE];
        for (int i = 0; i < detours.size(); i++) {
            MachineCode stub = stub(detours.get(i), address + (long) i * SIZE);
            ByteBuffer.wrap(code, i * SIZE, SIZE).put(stub.bytes);
            patches.add(patch(detours.get(i), stub.address));
        }
    }

    private MachineCode stub(Detour detour, long address) {
        Draft draft = new Draft();
        CodeAssembler a = draft.assembly;
        Instruction replaced = detour.replaced();
        switch (detour.form) {
            case BEFORE:
                detour.moved.forEach(draft::move);
                draft.standFor(detour.end());
                counting.countRegister(a, Register.EAX);
                a.jmp(detour.end());
                break;
            case AFTER:
                draft.standFor(replaced.getIP());
                if (detour.numberRegister == Register.NONE) {
                    counting.countNumber(a, detour.number);
                } else {
                    counting.countRegister(a, detour.numberRegister);
                }
                draft.move(replaced);
                if (replaced.getCode() != Code.RETNQ) {
                    draft.standFor(detour.end());
                    a.jmp(detour.end());
                }
                break;
            case CALL:
                // The return address is on the stack already, so this is as good as the routine's first instruction.
                draft.standFor(replaced.getNearBranchTarget());
                counting.countEsi(a);
                a.jmp(replaced.getNearBranchTarget());
                break;
        }
        MachineCode stub = new MachineCode(a, address);
        SortedMap<Long, Long> origins = new TreeMap<>();
        draft.origins.forEach((label, origin) -> origins.put(stub.addressOf(label), origin));
        unwinding.add(stub, origins);
        return stub;
    }

    /** The rest of a longer instruction stays as it was. Nothing leads there. */
    private static Patch patch(Detour detour, long stub) {
        long address = detour.replaced().getIP();
        ByteBuffer jump = ByteBuffer.allocate(Detour.JUMP_BYTES).order(ByteOrder.LITTLE_ENDIAN);
        jump.put(detour.replaced().isCallNear() ? CALL_OPCODE : JUMP_OPCODE);
        jump.putInt(Math.toIntExact(stub - (address + Detour.JUMP_BYTES)));
        return new Patch(address, jump.array());
    }

    /** A stub that is being written, and the address in libc that each part of it stands for. */
    private static final class Draft {
        final CodeAssembler assembly = new CodeAssembler(MachineCode.BITS);
        final Map<CodeLabel, Long> origins = new LinkedHashMap<>();

        void standFor(long origin) {
            CodeLabel label = assembly.createLabel();
            assembly.label(label);
            origins.put(label, origin);
        }

        /** The assembler keeps a branch, or an operand relative to rip, pointing where it did. */
        void move(Instruction instruction) {
            standFor(instruction.getIP());
            assembly.addInstruction(instruction.copy());
        }
    }
}
