package dev.systally.tests.servers;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.zip.CRC32;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;

/**
 * What the routes do, the same on every server. An application listens on two loopback ports, plain and TLS, connects
 * its routes to these methods, answers 404 to other paths, and calls {@link #ready}.
 */
public final class Work {
    public static final String HOST = "127.0.0.1";
    public static final String PASSWORD = "password";

    /** More than the socket buffers of both ends hold, so that a server must wait for its client. */
    private static final byte[] DOWNLOAD = "0123456789abcdef".repeat(512 * 1024).getBytes(US_ASCII);

    private static final ExecutorService POOL = Executors.newFixedThreadPool(2);

    private Work() {}

    /** {@code GET /orders/{name}}. */
    public static String order(String name) {
        write("orders", 7);
        return "order " + name;
    }

    /** {@code GET /notes/{name}}. */
    public static String note(String name) {
        write("notes", 3);
        return "note " + name;
    }

    /** {@code POST /uploads/{name}}. */
    public static String upload(byte[] body) {
        write("uploads", 7);
        CRC32 checksum = new CRC32();
        checksum.update(body);
        return body.length + " bytes, checksum " + checksum.getValue();
    }

    /** {@code GET /streams/{name}}: each part is to be flushed by itself. */
    public static String[] parts() {
        write("streams", 7);
        String[] parts = new String[20];
        for (int i = 0; i < parts.length; i++) {
            parts[i] = "part " + i + "\n";
        }
        return parts;
    }

    /** {@link #parts} for a server with blocking streams. */
    public static void stream(OutputStream response) throws IOException {
        for (String part : parts()) {
            response.write(part.getBytes(US_ASCII));
            response.flush();
        }
    }

    /** {@code GET /downloads/{name}}: sent without blocking, where the server can. */
    public static byte[] download() {
        write("downloads", 7);
        return DOWNLOAD;
    }

    /** {@code GET /failures/{name}}: the exception is left to the server. */
    public static String fail() {
        write("failures", 7);
        throw new IllegalStateException("This route always fails");
    }

    /** {@code GET /later/{name}}: the handler returns at once, and answers when this completes. */
    public static CompletableFuture<String> later(String name) {
        return CompletableFuture.runAsync(() -> write("later", 4), POOL).thenApplyAsync(done -> finish(name), POOL);
    }

    /** {@link #later} for a server with a pool of its own for such work. */
    public static String now(String name) {
        write("later", 4);
        return finish(name);
    }

    /** A text message to the WebSocket at {@code /chat}; the result is sent back. */
    public static String chat(String message) {
        write("chat", 7);
        return "heard " + message;
    }

    /** Tells the test where to connect. */
    public static void ready(int port, int tlsPort) {
        System.out.println("ready " + port + " " + tlsPort);
    }

    /** A PKCS12 file whose one key has the alias {@code server}. */
    public static Path keyStore() {
        return Path.of(System.getProperty("work.keystore"));
    }

    public static KeyManagerFactory keys() throws IOException, GeneralSecurityException {
        KeyStore store = KeyStore.getInstance("PKCS12");
        try (InputStream in = Files.newInputStream(keyStore())) {
            store.load(in, PASSWORD.toCharArray());
        }
        KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        keys.init(store, PASSWORD.toCharArray());
        return keys;
    }

    public static SSLContext tls() throws IOException, GeneralSecurityException {
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(keys().getKeyManagers(), null, null);
        return context;
    }

    public static Path folder() {
        return Path.of(System.getProperty("work.folder"));
    }

    private static String finish(String name) {
        write("later", 3);
        return "later " + name;
    }

    private static void write(String file, int lines) {
        try (OutputStream out =
                new FileOutputStream(folder().resolve(file + ".txt").toFile(), true)) {
            for (int i = 0; i < lines; i++) {
                out.write("ten bytes\n".getBytes(US_ASCII));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
