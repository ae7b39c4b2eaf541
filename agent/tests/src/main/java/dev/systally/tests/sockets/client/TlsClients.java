package dev.systally.tests.sockets.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import dev.systally.tests.sockets.scenario.Scenarios;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.FutureTask;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/**
 * The JDK's {@code HttpClient} against its HTTPS server, and one {@code SSLSocket} against another. Both servers echo in
 * tiny pieces. Usage: {@code TlsClients KEYSTORE PASSWORD [dead]}.
 */
public final class TlsClients {
    private static final byte[] LETTERS =
            "abcdefghijklmnopqrstuvwxyz".repeat(100).getBytes(UTF_8);

    private TlsClients() {}

    public static void main(String[] args) throws Exception {
        System.setProperty("sun.net.httpserver.nodelay", "true");
        SSLContext tls = context(new File(args[0]), args[1].toCharArray());
        if (args.length > 2) {
            uploadToADeadPeer(tls, false);
            uploadToADeadPeer(tls, true);
            return;
        }
        HttpsServer server = HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.setHttpsConfigurator(new HttpsConfigurator(tls));
        server.createContext("/echo", TlsClients::echo);
        server.start();
        try {
            httpClient(tls, server.getAddress().getPort());
            sslSocket(tls);
        } finally {
            server.stop(0);
        }
    }

    private static void httpClient(SSLContext tls, int port) throws Exception {
        HttpClient client = HttpClient.newBuilder().sslContext(tls).build();
        List<String> bodies = new ArrayList<>();
        for (int i = 0; i < 20; i++) {
            List<byte[]> parts = new ArrayList<>();
            for (int part = 0; part <= i * 10; part++) {
                parts.add((i + "." + part + " ").getBytes(UTF_8));
            }
            HttpRequest request = HttpRequest.newBuilder(URI.create("https://127.0.0.1:" + port + "/echo"))
                    .POST(BodyPublishers.ofByteArrays(parts))
                    .build();
            bodies.add(client.send(request, BodyHandlers.ofString()).body());
        }
        Digest.print("HttpClient", bodies);
    }

    private static void sslSocket(SSLContext tls) throws Exception {
        InetAddress loopback = InetAddress.getLoopbackAddress();
        try (ServerSocket server = tls.getServerSocketFactory().createServerSocket(0, 1, loopback);
                Socket socket = tls.getSocketFactory().createSocket(loopback, server.getLocalPort())) {
            FutureTask<Boolean> echo = new FutureTask<>(() -> {
                try (Socket peer = server.accept()) {
                    writeByteByByte(peer.getInputStream().readNBytes(LETTERS.length), peer);
                }
                return true;
            });
            new Thread(echo).start();
            writeByteByByte(LETTERS, socket);
            Digest.print("SSLSocket", List.of(new String(socket.getInputStream().readAllBytes(), UTF_8)));
            echo.get();
        }
    }

    /** TLS swallows what goes wrong under its close, and its streams swallow what that throws. */
    private static void uploadToADeadPeer(SSLContext tls, boolean closeTheStream) throws Exception {
        InetAddress loopback = InetAddress.getLoopbackAddress();
        try (ServerSocket server = new ServerSocket(0, 1, loopback)) {
            Socket socket = tls.getSocketFactory().createSocket(loopback, server.getLocalPort());
            Socket peer = server.accept();
            peer.setSoLinger(true, 0);
            FutureTask<Integer> greeting = new FutureTask<>(() -> tls.getSocketFactory()
                    .createSocket(peer, null, false)
                    .getInputStream()
                    .read());
            new Thread(greeting).start();
            OutputStream out = socket.getOutputStream();
            out.write(1);
            greeting.get();
            writeByteByByte(Arrays.copyOf(LETTERS, 100), socket);
            Scenarios.outside(peer::close);
            try {
                (closeTheStream ? out : socket).close();
                System.out.println("closed in silence");
            } catch (SocketException e) {
                System.out.println("told; closed: " + socket.isClosed());
            }
        }
    }

    private static void writeByteByByte(byte[] bytes, Socket socket) throws IOException {
        for (byte one : bytes) {
            socket.getOutputStream().write(one);
        }
    }

    private static void echo(HttpExchange exchange) throws IOException {
        byte[] body = exchange.getRequestBody().readAllBytes();
        exchange.sendResponseHeaders(200, 0);
        try (OutputStream out = exchange.getResponseBody()) {
            for (int at = 0; at < body.length; at += 10) {
                out.write(body, at, Math.min(10, body.length - at));
                out.flush();
            }
        }
    }

    private static SSLContext context(File file, char[] password) throws GeneralSecurityException, IOException {
        KeyStore store = KeyStore.getInstance(file, password);
        KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        keys.init(store, password);
        TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        trust.init(store);
        SSLContext tls = SSLContext.getInstance("TLS");
        tls.init(keys.getKeyManagers(), trust.getTrustManagers(), null);
        return tls;
    }
}
