package dev.systally.tests.libc;

import java.lang.invoke.MethodHandle;
import java.lang.reflect.Array;
import java.util.Optional;

/** A C function from nothing to an int, through the foreign function API of JDK 21, from code that also runs on 11. */
final class ForeignFunction {
    private final MethodHandle handle;

    ForeignFunction(String name) throws ReflectiveOperationException {
        Object linker = type("Linker").getMethod("nativeLinker").invoke(null);
        Object libc = type("Linker").getMethod("defaultLookup").invoke(linker);
        Optional<?> address = (Optional<?>)
                type("SymbolLookup").getMethod("find", String.class).invoke(libc, name);
        Object noArguments = Array.newInstance(type("MemoryLayout"), 0);
        Object signature = type("FunctionDescriptor")
                .getMethod("of", type("MemoryLayout"), noArguments.getClass())
                .invoke(null, type("ValueLayout").getField("JAVA_INT").get(null), noArguments);
        Object noOptions = Array.newInstance(type("Linker$Option"), 0);
        handle = (MethodHandle) type("Linker")
                .getMethod("downcallHandle", type("MemorySegment"), type("FunctionDescriptor"), noOptions.getClass())
                .invoke(linker, address.orElseThrow(), signature, noOptions);
    }

    private static Class<?> type(String name) throws ClassNotFoundException {
        return Class.forName("java.lang.foreign." + name);
    }

    int call() {
        try {
            return (int) handle.invokeExact();
        } catch (Throwable e) {
            throw new IllegalStateException(e);
        }
    }
}
