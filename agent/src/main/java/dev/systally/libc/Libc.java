package dev.systally.libc;

import dev.systally.runtime.bridge.NativeBridge;
import dev.systally.runtime.jvm.Platform;
import dev.systally.runtime.tally.Blocks;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * This process's C library, and the patches that make it count its syscalls.
 *
 * <p>{@link #prepare} reads the library, and writes a stub for each syscall in it. {@link #patch} and {@link #restore}
 * then swap the live code. Stubs and counters are never freed, since nothing can tell that no thread is in a stub. They are
 * made once, and serve each later attach.
 */
public final class Libc {
    private static final int OLDEST = 28;

    /** Before this version, threads and most calls that block are in libpthread. */
    private static final int FIRST_WITH_THREADS = 34;

    private static final int FIRST_WITH_CANCELLABLE_ROUTINE = 41;

    /** Each version has a few syscalls that no detour fits. Many would mean code of a kind that was never tried. */
    private static final int MOST_MISSED_PERCENT = 5;

    /** The decoder's tables, and two copies of the code. */
    private static final long HEAP_NEEDED = 12 << 20;

    private static @Nullable Libc prepared;

    private final LoadedLibrary libc;
    private final int version;

    /** The patches of libc and of libpthread, each under the address of a function in it. */
    private final Map<Long, List<Patch>> patches = new LinkedHashMap<>();

    private final List<LibraryText> patched = new ArrayList<>();

    private Libc(LoadedLibrary libc) throws UnprovedException {
        this.libc = libc;
        String name = Platform.get().string(NativeBridge.call(libc.addressOf("gnu_get_libc_version"), 0, 0, 0));
        Matcher minor = Pattern.compile("2\\.(\\d+).*").matcher(name);
        version = minor.matches() ? Integer.parseInt(minor.group(1)) : 0;
        if (version < OLDEST) {
            throw new UnprovedException("it needs glibc 2." + OLDEST + " or later, and this is " + name);
        }
    }

    /** Does all that can be done without changing the live code. */
    public static synchronized Libc prepare() throws IOException, UnprovedException {
        if (prepared == null) {
            Runtime jvm = Runtime.getRuntime();
            if (jvm.maxMemory() - jvm.totalMemory() + jvm.freeMemory() < HEAP_NEEDED) {
                throw new UnprovedException("it needs " + (HEAP_NEEDED >> 20) + " MiB of free heap to start");
            }
            BridgeLibrary.load();
            Libc made = new Libc(LoadedLibrary.find("libc.so.6")
                    .orElseThrow(() -> new UnprovedException("it needs glibc, and this is another C library")));
            made.writeStubs();
            prepared = made;
        }
        return prepared;
    }

    private void writeStubs() throws IOException, UnprovedException {
        Map<Long, DetourPlan> plans = new LinkedHashMap<>();
        List<Long> functions = new ArrayList<>(List.of(libc.addressOf("syscall")));
        Optional<LoadedLibrary> libpthread = LoadedLibrary.find("libpthread.so.0");
        if (version < FIRST_WITH_THREADS && libpthread.isPresent()) {
            functions.add(libpthread.get().addressOf("pthread_create"));
        }
        for (long function : functions) {
            plans.put(function, plan(function));
        }
        long table = Memory.anywhere(Blocks.COUNT * Blocks.SIZE).address;
        CountingCode counting = new CountingCode(table, NativeBridge.threadWordOffset());
        for (Map.Entry<Long, DetourPlan> plan : plans.entrySet()) {
            List<Detour> detours = plan.getValue().detours;
            Memory memory = Memory.near(plan.getKey() & -Memory.PAGE, detours.size() * Stubs.SIZE);
            Stubs stubs = new Stubs(detours, counting, memory.address);
            memory.write(0, stubs.code);
            memory.makeExecutable();
            register(stubs.unwinding, memory.address);
            patches.put(plan.getKey(), List.copyOf(stubs.patches));
        }
        Memory finder = Memory.anywhere(Memory.PAGE);
        finder.write(0, new MachineCode(counting.blockFinder(), finder.address).bytes);
        finder.makeExecutable();
        Blocks.lieAt(table, finder.address);
    }

    private DetourPlan plan(long function) throws IOException, UnprovedException {
        try (LibraryText text = LibraryText.around(function)) {
            text.verify();
            DetourPlan plan = new DetourPlan(new Disassembly(text.sections()));
            boolean cancelsAreSafe = version < FIRST_WITH_CANCELLABLE_ROUTINE || plan.has(Detour.Form.CALL);
            if (!cancelsAreSafe || plan.missed.size() * 100 >= plan.detours.size() * MOST_MISSED_PERCENT) {
                throw new UnprovedException(text.path + " makes its syscalls in a way that this release does not know");
            }
            return plan;
        }
    }

    /** Tells the unwinder that {@code pthread_cancel} loads. On a system without it, no thread can be cancelled. */
    private static void register(UnwindTable unwinding, long stub) throws UnprovedException {
        Optional<LoadedLibrary> libgcc = LoadedLibrary.load("libgcc_s.so.1");
        if (libgcc.isEmpty()) {
            return;
        }
        byte[] table = unwinding.toBytes();
        // The last page takes what the search below finds.
        Memory memory = Memory.anywhere(table.length + Memory.PAGE);
        memory.write(0, table);
        NativeBridge.call(libgcc.get().addressOf("__register_frame"), memory.address, 0, 0);
        // The first search sorts the table, and calls malloc to do so. That must not be left to a signal handler.
        long bases = memory.address + memory.size - Memory.PAGE / 2;
        if (NativeBridge.call(libgcc.get().addressOf("_Unwind_Find_FDE"), stub, bases, 0) == 0) {
            throw new UnprovedException("libgcc did not take the table for unwinding through its code");
        }
    }

    /** Swaps the patched code in, and proves that it counts. If it throws, call {@link #restore}. */
    public synchronized void patch() throws IOException, UnprovedException {
        for (Map.Entry<Long, List<Patch>> library : patches.entrySet()) {
            LibraryText text = LibraryText.around(library.getKey());
            patched.add(text);
            text.swapIn(library.getValue());
        }
        CountingProof.run(libc);
    }

    /**
     * Swaps the file's own code back. It refuses where another tool has since patched ours, whose patches would be lost.
     * The stubs then go on counting, which harms nothing.
     */
    public synchronized void restore() throws IOException, UnprovedException {
        while (!patched.isEmpty()) {
            try (LibraryText text = patched.remove(0)) {
                text.swapIn(List.of());
            }
        }
    }

    /** Such as {@code glibc 2.36}. */
    public String name() {
        return "glibc 2." + version;
    }
}
