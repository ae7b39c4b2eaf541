package dev.systally.runtime.hook;

import org.jspecify.annotations.Nullable;

/** Whether the application has native code of its own, which could use its files with no hook seeing it. */
public final class NativeCode {
    /**
     * Parts of the file names of libraries that work on memory, a terminal or sockets, or whose calls have rows. Those
     * that unpack themselves add random text around these.
     */
    private static final String[] LEAVE_FILES_ALONE = {
        "netty_transport_native",
        "netty_tcnative",
        "netty_quiche",
        "conscrypt_openjdk",
        "tcnative-",
        "snappyjava",
        "lz4-java",
        "zstd-jni",
        "libbrotli",
        "jansi",
        "jlinenative",
        "asyncProfiler",
        "systally-bridge"
    };

    private static final String JDK = System.getProperty("java.home", "") + "/lib/";

    private static volatile boolean present;

    private NativeCode() {}

    /** Once true, it stays so. */
    public static boolean isPresent() {
        return present;
    }

    public static void notePresent() {
        present = true;
    }

    public static void noteLibrary(@Nullable String path) {
        if (path == null || !(path.startsWith(JDK) || leavesFilesAlone(path))) {
            present = true;
        }
    }

    /** Runs before a call with the effect {@link Effects#NATIVE}, and before any cure sees it. */
    static void comingIn(Call call) {
        if (call.own || (call.method.rule == CountingRule.LIBRARY && call.flags != 0)) {
            return;
        }
        noteLibrary(call.method.rule == CountingRule.LIBRARY ? (String) call.object : null);
    }

    private static boolean leavesFilesAlone(String path) {
        int name = path.lastIndexOf('/') + 1;
        for (String part : LEAVE_FILES_ALONE) {
            if (path.indexOf(part, name) >= 0) {
                return true;
            }
        }
        return false;
    }
}
