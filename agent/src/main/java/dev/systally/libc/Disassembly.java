package dev.systally.libc;

import com.github.icedland.iced.x86.Code;
import com.github.icedland.iced.x86.Instruction;
import com.github.icedland.iced.x86.dec.ByteArrayCodeReader;
import com.github.icedland.iced.x86.dec.Decoder;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Where a library's instructions begin, and where its branches lead. On x86-64 glibc keeps no data among its code, so one
 * pass from the start of each section finds every instruction.
 */
final class Disassembly {
    private static final int CALL_OPCODE = 0xe8;
    private static final int JUMP_OPCODE = 0xe9;

    final List<Instruction> syscalls = new ArrayList<>();

    private final NavigableMap<Long, byte[]> sections;
    private final long base;
    private final long end;
    private final BitSet starts = new BitSet();
    private final BitSet targets = new BitSet();

    /** The sections are keyed by their addresses. */
    Disassembly(Map<Long, byte[]> code) throws UnprovedException {
        sections = new TreeMap<>(code);
        if (sections.isEmpty()) {
            throw new UnprovedException("libc's file has no table of sections");
        }
        base = sections.firstKey();
        end = sections.lastKey() + sections.lastEntry().getValue().length;
        for (Map.Entry<Long, byte[]> section : sections.entrySet()) {
            decode(section.getKey(), section.getValue());
        }
    }

    private void decode(long address, byte[] code) throws UnprovedException {
        Decoder decoder = new Decoder(MachineCode.BITS, code, address);
        Instruction instruction = new Instruction();
        while (decoder.getIP() < address + code.length) {
            decoder.decode(instruction);
            if (instruction.isInvalid()) {
                // Its length is unknown, and with it where anything after it begins.
                throw new UnprovedException("libc has an instruction that this release cannot decode");
            }
            starts.set(index(instruction.getIP()));
            long target = instruction.getNearBranchTarget();
            if (target >= base && target < end) {
                targets.set(index(target));
            }
            if (instruction.getCode() == Code.SYSCALL) {
                syscalls.add(instruction.copy());
            }
        }
    }

    /** Null at the start of a section. */
    @Nullable
    Instruction before(Instruction instruction) {
        long address = instruction.getIP();
        return sections.containsKey(address) ? null : at(base + starts.previousSetBit(index(address) - 1));
    }

    /** Null at the end of the code. */
    @Nullable
    Instruction after(Instruction instruction) {
        return starts.get(index(instruction.getNextIP())) ? at(instruction.getNextIP()) : null;
    }

    /** Whether a direct jump or call leads to any address from the first up to the second, and without it. */
    boolean isEntered(long from, long to) {
        return !targets.get(index(from), index(to)).isEmpty();
    }

    boolean isEntered(Instruction instruction) {
        return targets.get(index(instruction.getIP()));
    }

    /** The calls to a function, and the long jumps to it that end other functions. */
    List<Instruction> callsTo(long function) {
        List<Instruction> calls = new ArrayList<>();
        sections.forEach((address, code) -> {
            for (int i = 0; i < code.length; i++) {
                int opcode = code[i] & 0xff;
                if ((opcode == CALL_OPCODE || opcode == JUMP_OPCODE) && starts.get(index(address + i))) {
                    Instruction call = at(address + i);
                    if (call.getNearBranchTarget() == function) {
                        calls.add(call);
                    }
                }
            }
        });
        return calls;
    }

    private Instruction at(long address) {
        Map.Entry<Long, byte[]> section = Objects.requireNonNull(sections.floorEntry(address));
        ByteArrayCodeReader code = new ByteArrayCodeReader(section.getValue());
        code.setPosition((int) (address - section.getKey()));
        return new Decoder(MachineCode.BITS, code, address).decode();
    }

    private int index(long address) {
        return (int) (address - base);
    }
}
