package dev.systally.libc;

import com.github.icedland.iced.x86.asm.CodeAssembler;
import com.github.icedland.iced.x86.asm.CodeAssemblerResult;
import com.github.icedland.iced.x86.asm.CodeLabel;
import com.github.icedland.iced.x86.enc.BlockEncoderOptions;
import java.io.ByteArrayOutputStream;

/** Assembly, encoded for the address that it will run at. */
final class MachineCode {
    static final int BITS = 64;

    final long address;
    final byte[] bytes;

    private final CodeAssemblerResult result;

    MachineCode(CodeAssembler assembly, long address) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Object outcome = assembly.assemble(out::write, address, BlockEncoderOptions.RETURN_NEW_INSTRUCTION_OFFSETS);
        if (!(outcome instanceof CodeAssemblerResult)) {
            throw new IllegalStateException("the assembler says: " + outcome);
        }
        this.address = address;
        this.bytes = out.toByteArray();
        this.result = (CodeAssemblerResult) outcome;
    }

    long addressOf(CodeLabel label) {
        return result.getLabelRIP(label);
    }
}
