package dev.systally.libc;

import static com.github.icedland.iced.x86.asm.AsmRegisters.byte_ptr;
import static com.github.icedland.iced.x86.asm.AsmRegisters.dword_ptr;
import static com.github.icedland.iced.x86.asm.AsmRegisters.eax;
import static com.github.icedland.iced.x86.asm.AsmRegisters.ecx;
import static com.github.icedland.iced.x86.asm.AsmRegisters.esi;
import static com.github.icedland.iced.x86.asm.AsmRegisters.qword_ptr;
import static com.github.icedland.iced.x86.asm.AsmRegisters.r11;
import static com.github.icedland.iced.x86.asm.AsmRegisters.r11d;
import static com.github.icedland.iced.x86.asm.AsmRegisters.r8;
import static com.github.icedland.iced.x86.asm.AsmRegisters.rax;
import static com.github.icedland.iced.x86.asm.AsmRegisters.rcx;
import static com.github.icedland.iced.x86.asm.AsmRegisters.rdx;

import com.github.icedland.iced.x86.ICRegister;
import com.github.icedland.iced.x86.asm.AsmRegister32;
import com.github.icedland.iced.x86.asm.AsmRegister64;
import com.github.icedland.iced.x86.asm.CodeAssembler;
import com.github.icedland.iced.x86.asm.CodeLabel;
import dev.systally.runtime.tally.Blocks;

/**
 * The assembly that adds one to a thread's counter, in the table that {@link Blocks} lays out.
 *
 * <p>It changes two registers and the flags, and nothing else. Around a syscall the two are rcx and r11, which the kernel
 * overwrites anyway, and a compiler keeps nothing in the flags across any assembly. It never touches the stack, so the red
 * zone, {@code vfork} and a stack that is nearly full need no care. It never waits, so a signal handler may run it again.
 */
final class CountingCode {
    /** Where glibc keeps a thread's id, from the thread pointer. The self-test proves it. */
    private static final int THREAD_ID_OFFSET = 0x2d0;

    private final long table;
    private final int threadWordOffset;

    CountingCode(long table, int threadWordOffset) {
        this.table = table;
        this.threadWordOffset = threadWordOffset;
    }

    /** Just before a syscall or just after it, since the kernel leaves the arguments as they were. */
    void countRegister(CodeAssembler a, int register) {
        findBlock(a, rcx, ecx);
        takeNumber(a, new AsmRegister32(new ICRegister(register)));
        count(a, rcx, rdx);
    }

    /** The same, for a number that is known. */
    void countNumber(CodeAssembler a, int number) {
        findBlock(a, rcx, ecx);
        a.mov(r11d, Math.min(number, Blocks.UNKNOWN));
        count(a, rcx, rdx);
    }

    /** On the way into a function whose arguments are the thread's state, the number, and those of the syscall. */
    void countEsi(CodeAssembler a) {
        findBlock(a, rax, eax);
        takeNumber(a, esi);
        count(a, rax, r8);
    }

    /** A function that returns the number of the calling thread's block. */
    CodeAssembler blockFinder() {
        CodeAssembler a = new CodeAssembler(MachineCode.BITS);
        a.endbr64();
        findBlock(a, rax, eax);
        readThreadWord(a, eax);
        a.ret();
        return a;
    }

    /** Leaves the address of the thread's block in a register, which is given by both its names. */
    private void findBlock(CodeAssembler a, AsmRegister64 block, AsmRegister32 index) {
        CodeLabel search = a.createLabel();
        CodeLabel taken = a.createLabel();
        CodeLabel known = a.createLabel();
        CodeLabel found = a.createLabel();

        a.mov(r11, table);
        readThreadWord(a, index);
        a.jnz(known);

        // This is the thread's first call. It takes the lowest free block, so that few pages are ever used.
        a.label(search);
        a.inc(index);
        a.cmp(index, Blocks.SHARED); // none is free
        a.je(taken);
        a.bt(dword_ptr(r11), index); // a look is cheaper than a locked try
        a.jc(search);
        a.lock().bts(dword_ptr(r11), index);
        a.jc(search);

        a.label(taken);
        a.mov(dword_ptr(threadWordOffset).fs(), index);
        a.imul(index, index, Blocks.SIZE);
        a.add(block, r11);
        a.mov(r11d, dword_ptr(THREAD_ID_OFFSET).fs()); // say whose it is
        a.mov(dword_ptr(block, Blocks.THREAD_ID), r11d);
        a.jmp(found);

        a.label(known);
        a.imul(index, index, Blocks.SIZE);
        a.add(block, r11);

        a.label(found);
    }

    /** Sets the zero flag if the thread has no block. Whatever the word holds, it cannot lead outside the table. */
    private void readThreadWord(CodeAssembler a, AsmRegister32 index) {
        a.mov(index, dword_ptr(threadWordOffset).fs());
        a.and(index, Blocks.COUNT - 1);
    }

    /** Puts the syscall's number in r11. A program may pass any, so one without a counter becomes the unknown one. */
    private static void takeNumber(CodeAssembler a, AsmRegister32 number) {
        a.mov(r11d, Blocks.UNKNOWN);
        a.cmp(number, r11d);
        a.cmovb(r11d, number);
    }

    /** Counts the syscall in r11. Its third argument is a size, if it is a read or a write. */
    private static void count(CodeAssembler a, AsmRegister64 block, AsmRegister64 third) {
        CodeLabel plain = a.createLabel();
        CodeLabel add = a.createLabel();

        a.cmp(r11d, Blocks.SIZED);
        a.jae(plain);
        a.cmp(third, Blocks.SMALL_BYTES);
        a.jbe(add); // the counters of small calls come first
        a.label(plain);
        a.add(r11d, Blocks.SIZED);

        a.label(add);
        a.lock().inc(qword_ptr(block, r11, Long.BYTES, Blocks.COUNTERS)); // another thread may be taking the count
        a.shr(r11d, Blocks.GROUP_BITS);
        a.mov(byte_ptr(block, r11, 1, Blocks.MARKS), 1); // after the count, so whoever sees the mark sees that too
    }
}
