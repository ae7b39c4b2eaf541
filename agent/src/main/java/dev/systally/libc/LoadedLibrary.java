package dev.systally.libc;

import dev.systally.runtime.bridge.NativeBridge;
import dev.systally.runtime.jvm.Platform;
import java.nio.charset.StandardCharsets;
import java.util.Optional;

/** A native library as {@code dlopen} gives it. It is never closed. */
final class LoadedLibrary {
    private static final int RTLD_DEFAULT = 0;
    private static final int RTLD_NOW = 2;
    private static final int RTLD_NOLOAD = 4;

    private final String name;
    private final long handle;

    private LoadedLibrary(String name, long handle) {
        this.name = name;
        this.handle = handle;
    }

    /** Empty unless the process has it already. */
    static Optional<LoadedLibrary> find(String name) {
        return open(name, RTLD_NOW | RTLD_NOLOAD);
    }

    /** Empty if the system does not have it. */
    static Optional<LoadedLibrary> load(String name) {
        return open(name, RTLD_NOW);
    }

    private static Optional<LoadedLibrary> open(String name, int flags) {
        long dlopen = NativeBridge.dlsym() == 0 ? 0 : lookUp(RTLD_DEFAULT, "dlopen");
        if (dlopen == 0) {
            return Optional.empty();
        }
        long text = toC(name);
        long handle = NativeBridge.call(dlopen, text, flags, 0);
        Platform.get().free(text);
        return handle == 0 ? Optional.empty() : Optional.of(new LoadedLibrary(name, handle));
    }

    long addressOf(String function) throws UnprovedException {
        long address = lookUp(handle, function);
        if (address == 0) {
            throw new UnprovedException("it needs glibc's libraries, and this " + name + " has no " + function);
        }
        return address;
    }

    private static long lookUp(long handle, String function) {
        long text = toC(function);
        long address = NativeBridge.call(NativeBridge.dlsym(), handle, text, 0);
        Platform.get().free(text);
        return address;
    }

    private static long toC(String text) {
        byte[] bytes = (text + '\0').getBytes(StandardCharsets.US_ASCII);
        long address = Platform.get().allocate(bytes.length);
        Platform.get().copy(bytes, 0, address, bytes.length);
        return address;
    }
}
