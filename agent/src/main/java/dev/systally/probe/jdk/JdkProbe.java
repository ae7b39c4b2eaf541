package dev.systally.probe.jdk;

import dev.systally.config.Options;
import dev.systally.probe.Probe;
import dev.systally.weave.NativeTable;
import java.io.IOException;

/** The JDK's natives for files, sockets, pipes, selectors, threads and child processes. */
public final class JdkProbe extends Probe {
    @Override
    protected void setUp(Options options) throws IOException {
        NativeTable table = hookNatives();
        int jdk = Runtime.version().feature();
        if (System.getProperty("java.vm.name", "").contains("J9")) {
            table.dropStandIns();
            unverified("counts are checked on HotSpot; here the public natives of RandomAccessFile go uncounted");
        } else if (!"Linux".equals(System.getProperty("os.name"))) {
            table.dropStandIns();
            unverified(
                    "counts are checked on Linux; here the calls that this system makes its own way are unavailable");
        } else if (jdk != 11 && jdk != 17 && jdk != 21 && jdk != 25) {
            unverified("counts are checked on JDK 11, 17, 21 and 25, and this is " + jdk);
        }
    }
}
