package dev.systally.libc;

import static com.github.icedland.iced.x86.asm.AsmRegisters.byte_ptr;
import static com.github.icedland.iced.x86.asm.AsmRegisters.dword_ptr;
import static com.github.icedland.iced.x86.asm.AsmRegisters.eax;
import static com.github.icedland.iced.x86.asm.AsmRegisters.ecx;
import static com.github.icedland.iced.x86.asm.AsmRegisters.edi;
import static com.github.icedland.iced.x86.asm.AsmRegisters.edx;
import static com.github.icedland.iced.x86.asm.AsmRegisters.rax;
import static com.github.icedland.iced.x86.asm.AsmRegisters.rbx;
import static com.github.icedland.iced.x86.asm.AsmRegisters.rdi;
import static com.github.icedland.iced.x86.asm.AsmRegisters.rsi;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.icedland.iced.x86.Instruction;
import com.github.icedland.iced.x86.Register;
import com.github.icedland.iced.x86.asm.CodeAssembler;
import com.github.icedland.iced.x86.asm.CodeLabel;
import com.github.icedland.iced.x86.dec.Decoder;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** The shapes that glibc's syscalls have, and the detour that each may take. */
class DetourPlanTest {
    private static final long TEXT = 0x7f00_0000_1000L;
    private static final long STUBS = TEXT + (64 << 20);

    private final CodeAssembler a = new CodeAssembler(MachineCode.BITS);

    @Test
    void takesTheNearestInstructionThatHasRoom() throws UnprovedException {
        a.push(rbx);
        a.mov(edx, 5);
        a.mov(eax, 202);
        a.xor(edi, edi);
        callAndTest();

        assertThat(detours()).containsExactly("BEFORE at 6 to 13");
    }

    @Test
    void countsAReadAfterwardsWhereNothingBeforeItHasRoom() throws UnprovedException {
        a.xor(eax, eax);
        callAndTest();

        assertThat(detours()).containsExactly("AFTER at 4 to 10");
        assertThat(plan().detours.get(0).number).isZero();
    }

    @Test
    void leavesTheFirstInstructionOfAFunctionToUprobes() throws UnprovedException {
        a.mov(eax, 39);
        a.syscall();
        a.ret();
        a.nop(8);

        assertThat(detours()).containsExactly("AFTER at 7 to 8");
    }

    @Test
    void neverWritesOverWhatFollowsARet() throws UnprovedException {
        a.mov(eax, 39);
        a.syscall();
        a.ret();
        a.nop();
        a.mov(eax, 1);

        assertThat(detours()).containsExactly("BEFORE at 0 to 5");
    }

    @Test
    void countsACloneBeforeItReturnsTwice() throws UnprovedException {
        a.mov(eax, 56);
        callAndTest();

        assertThat(detours()).containsExactly("BEFORE at 0 to 5");
    }

    @Test
    void leavesAnInstructionThatIsEnteredPastItsLockPrefix() throws UnprovedException {
        a.push(rbx);
        a.mov(edx, 202);
        a.db(0x74, 1); // je, over one byte
        a.lock().cmpxchg(dword_ptr(rdi, 0x1000), ecx);
        a.mov(eax, edx);
        a.syscall();
        a.ret();

        assertThat(detours()).containsExactly("BEFORE at 1 to 18");
    }

    @Test
    void movesNoCall() throws UnprovedException {
        a.mov(edx, 202);
        a.call(rbx);
        a.mov(eax, edx);
        a.xor(edi, edi);
        callAndTest();

        assertThat(detours()).containsExactly("AFTER at 13 to 19");
        assertThat(plan().detours.get(0).numberRegister).isEqualTo(Register.EDX);
    }

    @Test
    void trustsNoRegisterThatHasChangedSince() throws UnprovedException {
        a.mov(eax, edx);
        a.xor(edx, edx);
        callAndTest();
        a.mov(eax, ecx);
        callAndTest();

        assertThat(detours()).isEmpty();
        assertThat(plan().missed).hasSize(2);
    }

    @Test
    void staysOutOfTheRoutineThatACancelLooksFor() throws UnprovedException {
        CodeLabel routine = a.createLabel();
        a.call(routine);
        a.ret();
        a.label(routine);
        a.test(byte_ptr(rdi), 8);
        a.jne(TEXT - 0x1000);
        a.mov(rax, rsi);
        a.syscall();
        a.ret();

        assertThat(detours()).containsExactly("CALL at 0 to 5");
    }

    @Test
    void refusesCodeThatItCannotDecode() {
        a.db(0x06, 0x90);

        assertThatThrownBy(this::plan).hasMessageContaining("cannot decode");
    }

    @Test
    void aMovedBranchStillLeadsWhereItDid() throws UnprovedException {
        CodeLabel failed = a.createLabel();
        a.push(rbx);
        a.mov(eax, 1);
        a.test(edi, edi);
        a.js(failed);
        a.syscall();
        a.label(failed);
        a.ret();

        Stubs stubs = new Stubs(plan().detours, new CountingCode(0x1000, -8), STUBS);
        Decoder stub = new Decoder(MachineCode.BITS, stubs.code, STUBS);
        List<Instruction> moved = List.of(stub.decode(), stub.decode(), stub.decode());
        Patch patch = stubs.patches.get(0);

        assertThat(moved.get(2).getNearBranchTarget()).isEqualTo(TEXT + 12);
        assertThat(patch.address).isEqualTo(TEXT + 1);
        assertThat(new Decoder(MachineCode.BITS, patch.bytes, patch.address)
                        .decode()
                        .getNearBranchTarget())
                .isEqualTo(STUBS);
    }

    private void callAndTest() {
        a.syscall();
        a.cmp(rax, -4096);
        a.ret();
    }

    private DetourPlan plan() throws UnprovedException {
        return new DetourPlan(new Disassembly(Map.of(TEXT, new MachineCode(a, TEXT).bytes)));
    }

    private List<String> detours() throws UnprovedException {
        return plan().detours.stream()
                .map(each -> each.form + " at " + (each.replaced().getIP() - TEXT) + " to " + (each.end() - TEXT))
                .collect(Collectors.toList());
    }
}
