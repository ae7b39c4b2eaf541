package dev.systally.install;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.nio.charset.StandardCharsets;
import java.security.ProtectionDomain;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Says when the endpoint may open. At a JVM's first socket the JDK reads {@code java.net.preferIPv4Stack},
 * {@code jdk.net.hosts.file} and more, once and for all, and applications set those in {@code main}. So ours waits for
 * the application's first socket, or else for the end of its start, which shows as a pause in class loading.
 */
final class StartWatch implements ClassFileTransformer, Runnable {
    // Time is counted in looks, so that a pause of the whole JVM does not pass for a pause of the application.
    private static final long LOOK_NANOS = TimeUnit.MILLISECONDS.toNanos(25);
    private static final int QUIET_LOOKS = 20;
    private static final int MOST_LOOKS = 1200;

    private static final String PREFERENCE = "java.net.preferIPv";
    private static final int SPARE_DESCRIPTORS = 8;
    private static final long SPARE_HEAP_BYTES = 2 << 20;

    private final Instrumentation instrumentation;
    private final Orders orders;
    private final ClassLoader ownLoader = StartWatch.class.getClassLoader();
    private final Thread thread = new AgentThreads("start").newThread(this);
    private volatile boolean loaded;
    private volatile boolean namesPreference;
    private volatile boolean hasAddresses;
    private volatile boolean hasSockets;
    private volatile boolean stopped;

    StartWatch(Instrumentation instrumentation, Orders orders) {
        this.instrumentation = instrumentation;
        this.orders = orders;
    }

    void start() {
        // A class that first loads inside a transformer may be circular. So rehearse first.
        see(ownLoader, "", new byte[1]);
        instrumentation.addTransformer(this, true);
        thread.start();
    }

    void stop() {
        stopped = true;
        instrumentation.removeTransformer(this);
    }

    @Override
    public byte @Nullable [] transform(
            @Nullable Module module,
            @Nullable ClassLoader loader,
            @Nullable String name,
            @Nullable Class<?> redefined,
            @Nullable ProtectionDomain domain,
            byte[] classFile) {
        if (name != null && redefined == null && loader != ownLoader) {
            see(loader, name, classFile);
        }
        return null;
    }

    private void see(@Nullable ClassLoader loader, String name, byte[] classFile) {
        loaded = true;
        if (loader != null) {
            if (!namesPreference && new String(classFile, StandardCharsets.ISO_8859_1).contains(PREFERENCE)) {
                namesPreference = true;
            }
        } else if (name.equals("java/net/InetAddressImpl")) {
            hasAddresses = true;
        } else if (name.equals("sun/nio/ch/Net") || name.equals("java/net/AbstractPlainSocketImpl")) {
            hasSockets = true;
        }
    }

    @Override
    public void run() {
        int quiet = 0;
        for (int looks = 0; !stopped; looks++) {
            // An application that interrupts every thread would otherwise leave this one spinning.
            Thread.interrupted();
            LockSupport.parkNanos(LOOK_NANOS);
            quiet = loaded ? 0 : quiet + 1;
            loaded = false;
            try {
                boolean due = hasSockets || (quiet >= QUIET_LOOKS && !mayStillChoose());
                if (((due && hasHeap()) || looks >= MOST_LOOKS) && hasDescriptors(SPARE_DESCRIPTORS)) {
                    orders.serveNow();
                }
            } catch (OutOfMemoryError e) {
                // The heap is the application's, and so is the news. The next look may find room.
            }
        }
    }

    /** Whether the application has code for choosing an address family that has not had its turn. */
    private boolean mayStillChoose() {
        return namesPreference
                && !hasAddresses
                && System.getProperty(PREFERENCE + "4Stack") == null
                && System.getProperty(PREFERENCE + "6Addresses") == null;
    }

    // A class of the JDK that finds no heap or no descriptor as it is initialised stays broken, for the application
    // too.

    private static boolean hasHeap() {
        Runtime jvm = Runtime.getRuntime();
        return jvm.maxMemory() - jvm.totalMemory() + jvm.freeMemory() >= SPARE_HEAP_BYTES;
    }

    @SuppressWarnings("try")
    private boolean hasDescriptors(int count) {
        try (InputStream held = new FileInputStream(orders.jar())) {
            return count == 1 || hasDescriptors(count - 1);
        } catch (IOException e) {
            return !String.valueOf(e.getMessage()).contains("Too many open files");
        }
    }
}
