package dev.systally.tests.loggers;

import java.io.File;
import java.io.InputStream;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;

/**
 * Runs a program in a class loader of its own, as a container does, and prints whether that loader is then freed. A
 * second argument is a command that a new deployment carries out over and over in the meantime.
 */
public final class Redeploy {
    private Redeploy() {}

    public static void main(String[] args) throws Exception {
        WeakReference<ClassLoader> loader = deploy(args[0]);
        if (args.length > 1) {
            Repeat commands = new Repeat(args[1]);
            System.setIn(commands);
            Thread successor = new Thread(new FutureTask<>(() -> deploy(args[0])));
            successor.setDaemon(true);
            successor.start();
            commands.begun.await();
        }
        // The framework's own threads take a moment to end.
        for (int tries = 0; tries < 300 && loader.get() != null; tries++) {
            System.gc();
            Thread.sleep(50);
        }
        System.out.println(loader.get() == null ? "freed" : "kept");
    }

    private static WeakReference<ClassLoader> deploy(String program) throws Exception {
        String[] entries = System.getProperty("java.class.path").split(File.pathSeparator, -1);
        URL[] urls = new URL[entries.length];
        for (int i = 0; i < urls.length; i++) {
            urls[i] = new File(entries[i]).toURI().toURL();
        }
        try (URLClassLoader loader = new URLClassLoader(urls, ClassLoader.getPlatformClassLoader())) {
            FutureTask<Object> main = new FutureTask<>(() ->
                    loader.loadClass(program).getMethod("main", String[].class).invoke(null, (Object) new String[0]));
            Thread thread = new Thread(main);
            thread.setContextClassLoader(loader);
            thread.start();
            main.get();
            return new WeakReference<>(loader);
        }
    }

    /** The same line without end. */
    private static final class Repeat extends InputStream {
        final CountDownLatch begun = new CountDownLatch(2);
        private final byte[] line;

        Repeat(String command) {
            line = (command + "\n").getBytes(StandardCharsets.UTF_8);
        }

        @Override
        public int read() {
            throw new UnsupportedOperationException("a reader takes many bytes at once");
        }

        @Override
        public int read(byte[] into, int offset, int length) {
            System.arraycopy(line, 0, into, offset, line.length);
            begun.countDown();
            return line.length;
        }
    }
}
