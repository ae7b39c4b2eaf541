package dev.systally.libc;

import static com.github.icedland.iced.x86.asm.AsmRegisters.qword_ptr;
import static com.github.icedland.iced.x86.asm.AsmRegisters.r10;
import static com.github.icedland.iced.x86.asm.AsmRegisters.r8;
import static com.github.icedland.iced.x86.asm.AsmRegisters.r9;
import static com.github.icedland.iced.x86.asm.AsmRegisters.rax;
import static com.github.icedland.iced.x86.asm.AsmRegisters.rcx;
import static com.github.icedland.iced.x86.asm.AsmRegisters.rdi;
import static com.github.icedland.iced.x86.asm.AsmRegisters.rdx;
import static com.github.icedland.iced.x86.asm.AsmRegisters.rsi;
import static com.github.icedland.iced.x86.asm.AsmRegisters.rsp;

import com.github.icedland.iced.x86.Code;
import com.github.icedland.iced.x86.ICRegisters;
import com.github.icedland.iced.x86.Instruction;
import com.github.icedland.iced.x86.MemoryOperand;
import com.github.icedland.iced.x86.asm.CodeAssembler;
import dev.systally.runtime.bridge.NativeBridge;
import dev.systally.runtime.jvm.Platform;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFilePermissions;

/**
 * Writes and loads the library behind {@link NativeBridge}, so that the jar holds no binary and the build needs no C
 * compiler. It changes nothing in libc.
 *
 * <p>JNI passes its environment in rdi and the class in rsi. The arguments follow in rdx, rcx, r8, r9 and on the stack.
 */
public final class BridgeLibrary {
    private static final String JNI_NAME = "Java_dev_systally_runtime_bridge_NativeBridge_";
    private static final int GETPID = 39;

    private static boolean loaded;

    private BridgeLibrary() {}

    /** Loads it, once for the life of the JVM. The boot loader must have the bridge's package. Not for a hook to call. */
    public static synchronized void load() throws UnprovedException {
        if (loaded) {
            return;
        }
        String system = System.getProperty("os.name") + " on " + System.getProperty("os.arch");
        if (!system.equals("Linux on amd64")) {
            throw new UnprovedException("it needs Linux on x86-64, and this is " + system);
        }
        SharedObject library = new SharedObject("dlsym");
        library.export(JNI_NAME + "enterKernel", enterKernel());
        library.export(JNI_NAME + "call", call());
        library.export(JNI_NAME + "dlsym", returnSlot(SharedObject.IMPORT_SLOT));
        library.export(JNI_NAME + "threadWordOffset", returnSlot(SharedObject.THREAD_WORD_SLOT));
        loadFromFile(library.toBytes());
        // The JVM links a native at its first call, and allocates to do so.
        if (NativeBridge.syscall(GETPID, 0, 0, 0, 0, 0, 0)
                != ProcessHandle.current().pid()) {
            throw new UnprovedException("its native library failed its self-test");
        }
        loaded = true;
    }

    private static CodeAssembler enterKernel() {
        CodeAssembler a = new CodeAssembler(MachineCode.BITS);
        a.endbr64();
        a.mov(rax, rdx); // the number
        a.mov(rdi, rcx); // and the six arguments, to where the kernel wants them
        a.mov(rsi, r8);
        a.mov(rdx, r9);
        a.mov(r10, qword_ptr(rsp, 8));
        a.mov(r8, qword_ptr(rsp, 16));
        a.mov(r9, qword_ptr(rsp, 24));
        a.syscall();
        a.ret();
        return a;
    }

    private static CodeAssembler call() {
        CodeAssembler a = new CodeAssembler(MachineCode.BITS);
        a.endbr64();
        a.mov(rax, rdx); // the function
        a.mov(rdi, rcx); // and its three arguments
        a.mov(rsi, r8);
        a.mov(rdx, r9);
        a.jmp(rax); // which returns straight to the JVM
        return a;
    }

    private static CodeAssembler returnSlot(int slot) {
        CodeAssembler a = new CodeAssembler(MachineCode.BITS);
        a.endbr64();
        // mov rax, [rip + slot]. The assembler has a shorter form only for its own labels.
        a.addInstruction(
                Instruction.create(Code.MOV_R64_RM64, ICRegisters.rax, new MemoryOperand(ICRegisters.rip, slot)));
        a.ret();
        return a;
    }

    /**
     * The file lies in a new folder that only this user can enter, and is gone once it is loaded. The JDK's own ways to
     * make and write a temporary file would start SecureRandom and the network, before main may have configured them.
     */
    private static void loadFromFile(byte[] library) throws UnprovedException {
        File temporary = new File(System.getProperty("java.io.tmpdir")).getAbsoluteFile();
        File folder = new File(temporary, "systally-" + ProcessHandle.current().pid() + "-" + System.nanoTime());
        File file = new File(folder, "libsystally-bridge.so");
        try {
            Files.createDirectory(
                    folder.toPath(),
                    PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
            try (OutputStream out = new FileOutputStream(file)) {
                out.write(library);
                Platform.get().loadLibrary(file.getPath());
            } finally {
                file.delete();
                folder.delete();
            }
        } catch (IOException | UnsatisfiedLinkError e) {
            throw new UnprovedException("its native library could not be loaded from " + temporary
                    + ". Set java.io.tmpdir to a folder that can be written and is not mounted noexec (" + e + ")");
        }
    }
}
