package dev.systally.libc;

import com.github.icedland.iced.x86.asm.CodeAssembler;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;

/**
 * Writes the smallest ELF library that glibc loads: some functions, one import, and one thread-local word. Each part has
 * a fixed place, and its address in the library is its offset in the file. The names of constants are those of elf(5).
 */
final class SharedObject {
    // The first page can be run, and not written.
    private static final int HASH = 0x180;
    private static final int SYMBOLS = 0x200;
    private static final int NAMES = 0x300;
    private static final int RELOCATIONS = 0x600;
    private static final int CODE = 0x700;

    // The second can be written, and not run.
    private static final int DYNAMIC = 0x1000;

    /** The loader puts the address of the import here, or 0 if no library has it. */
    static final int IMPORT_SLOT = 0x1100;

    /** The loader puts the thread-local word's offset from the thread pointer here. */
    static final int THREAD_WORD_SLOT = 0x1108;

    private static final int END = 0x1110;

    private static final int ET_DYN = 3;
    private static final int EM_X86_64 = 62;
    private static final int PT_LOAD = 1;
    private static final int PT_DYNAMIC = 2;
    private static final int PT_TLS = 7;
    private static final int PT_GNU_STACK = 0x6474e551;
    private static final int PF_X = 1;
    private static final int PF_W = 2;
    private static final int PF_R = 4;
    private static final int DT_HASH = 4;
    private static final int DT_STRTAB = 5;
    private static final int DT_SYMTAB = 6;
    private static final int DT_RELA = 7;
    private static final int DT_RELASZ = 8;
    private static final int DT_RELAENT = 9;
    private static final int DT_STRSZ = 10;
    private static final int DT_SYMENT = 11;
    private static final int DT_FLAGS = 30;
    private static final int DF_STATIC_TLS = 0x10;
    private static final int R_X86_64_GLOB_DAT = 6;
    private static final int R_X86_64_TPOFF64 = 18;
    private static final int GLOBAL_FUNCTION = 0x12;
    private static final int WEAK_FUNCTION = 0x22;

    private static final int HEADER_SIZE = 64;
    private static final int SEGMENT_SIZE = 56;
    private static final int SEGMENTS = 5;
    private static final int SYMBOL_SIZE = 24;
    private static final int RELOCATION_SIZE = 24;
    private static final int IMPORT_SYMBOL = 1;

    private final byte[] file = new byte[END];
    private final ByteBuffer symbols = part(SYMBOLS, NAMES);
    private final ByteBuffer names = part(NAMES, RELOCATIONS);
    private final ByteBuffer code = part(CODE, DYNAMIC);

    SharedObject(String importedFunction) {
        symbol("", 0, 0, 0);
        symbol(importedFunction, WEAK_FUNCTION, 0, 0);
    }

    void export(String name, CodeAssembler function) {
        MachineCode encoded = new MachineCode(function, code.position());
        symbol(name, GLOBAL_FUNCTION, encoded.address, encoded.bytes.length);
        code.put(encoded.bytes);
    }

    private void symbol(String name, int sort, long address, long size) {
        // There are no sections. Any number but 0 says that the symbol is defined here.
        short section = (short) (address == 0 ? 0 : 1);
        symbols.putInt(names.position() - NAMES).put((byte) sort).put((byte) 0).putShort(section);
        symbols.putLong(address).putLong(size);
        names.put(name.getBytes(StandardCharsets.US_ASCII)).put((byte) 0);
    }

    byte[] toBytes() {
        header();
        segments();
        hashTable();
        relocations();
        dynamicSection();
        return file.clone();
    }

    private void header() {
        ByteBuffer header = part(0, HEADER_SIZE);
        // The magic number, then: 64 bits, little-endian, version 1.
        header.put(new byte[] {0x7f, 'E', 'L', 'F', 2, 1, 1}).position(16);
        header.putShort((short) ET_DYN).putShort((short) EM_X86_64).putInt(1);
        // No entry point, the segments next, no sections and no flags.
        header.putLong(0).putLong(HEADER_SIZE).putLong(0).putInt(0);
        header.putShort((short) HEADER_SIZE).putShort((short) SEGMENT_SIZE).putShort((short) SEGMENTS);
    }

    private void segments() {
        ByteBuffer table = part(HEADER_SIZE, HASH);
        segment(table, PT_LOAD, PF_R | PF_X, 0, DYNAMIC, DYNAMIC);
        segment(table, PT_LOAD, PF_R | PF_W, DYNAMIC, END - DYNAMIC, END - DYNAMIC);
        segment(table, PT_DYNAMIC, PF_R | PF_W, DYNAMIC, IMPORT_SLOT - DYNAMIC, IMPORT_SLOT - DYNAMIC);
        segment(table, PT_TLS, PF_R, END, 0, Long.BYTES);
        // Without this, the loader would make every thread's stack executable.
        segment(table, PT_GNU_STACK, PF_R | PF_W, 0, 0, 0);
    }

    private static void segment(ByteBuffer table, int type, int access, long at, long inFile, long inMemory) {
        table.putInt(type).putInt(access).putLong(at).putLong(at).putLong(at);
        table.putLong(inFile).putLong(inMemory).putLong(type == PT_LOAD ? Memory.PAGE : Long.BYTES);
    }

    /** One bucket, whose chain runs from the last symbol down to the first. */
    private void hashTable() {
        int count = (symbols.position() - SYMBOLS) / SYMBOL_SIZE;
        ByteBuffer table = part(HASH, SYMBOLS).putInt(1).putInt(count).putInt(count - 1);
        for (int symbol = 0; symbol < count; symbol++) {
            table.putInt(Math.max(0, symbol - 1));
        }
    }

    /** Each is a slot, a type, a symbol and an addend. */
    private void relocations() {
        ByteBuffer table = part(RELOCATIONS, CODE);
        table.putLong(IMPORT_SLOT)
                .putInt(R_X86_64_GLOB_DAT)
                .putInt(IMPORT_SYMBOL)
                .putLong(0);
        table.putLong(THREAD_WORD_SLOT).putInt(R_X86_64_TPOFF64).putInt(0).putLong(0);
    }

    private void dynamicSection() {
        ByteBuffer tags = part(DYNAMIC, IMPORT_SLOT);
        tags.putLong(DT_HASH).putLong(HASH);
        tags.putLong(DT_STRTAB).putLong(NAMES);
        tags.putLong(DT_STRSZ).putLong(names.position() - NAMES);
        tags.putLong(DT_SYMTAB).putLong(SYMBOLS);
        tags.putLong(DT_SYMENT).putLong(SYMBOL_SIZE);
        tags.putLong(DT_RELA).putLong(RELOCATIONS);
        tags.putLong(DT_RELASZ).putLong(2 * RELOCATION_SIZE);
        tags.putLong(DT_RELAENT).putLong(RELOCATION_SIZE);
        tags.putLong(DT_FLAGS).putLong(DF_STATIC_TLS);
    }

    /** A part that outgrows its place throws. */
    private ByteBuffer part(int start, int end) {
        return ByteBuffer.wrap(file, start, end - start).order(ByteOrder.LITTLE_ENDIAN);
    }
}
