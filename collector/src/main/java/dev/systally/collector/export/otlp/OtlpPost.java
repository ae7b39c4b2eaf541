package dev.systally.collector.export.otlp;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.SocketChannel;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.GZIPOutputStream;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManagerFactory;
import org.jspecify.annotations.Nullable;

/**
 * One POST on a connection of its own. {@code HttpURLConnection} would go through the application's proxy selector,
 * cookie handler and authenticator, and fix its default TLS context. {@code HttpClient} starts threads that are not the
 * agent's, and is missing from small runtime images.
 */
public final class OtlpPost implements Closeable {
    private static final String STATUS_LINE = "HTTP/1.1 200";

    private final String host;
    private final int port;
    private final @Nullable SSLSocketFactory tls;
    private @Nullable SocketChannel channel;
    private boolean closed;

    /** {@code tls} is null for plain HTTP. */
    public OtlpPost(String host, int port, @Nullable SSLSocketFactory tls) {
        this.host = host;
        this.port = port;
        this.tls = tls;
    }

    /** A context of our own, which leaves the JVM's default one for the application to set up. */
    public static SSLSocketFactory tls(OtelSettings settings) throws IOException, GeneralSecurityException {
        KeyStore trusted = null;
        if (!settings.certificates.isEmpty()) {
            trusted = KeyStore.getInstance("PKCS12");
            trusted.load(null, null);
            try (InputStream in = new FileInputStream(settings.certificates)) {
                for (Certificate one : CertificateFactory.getInstance("X.509").generateCertificates(in)) {
                    trusted.setCertificateEntry(Integer.toString(trusted.size()), one);
                }
            }
        }
        TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        trust.init(trusted);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(null, trust.getTrustManagers(), null);
        return context.getSocketFactory();
    }

    /** The whole request. */
    public static byte[] request(String authority, String path, OtelSettings settings, byte[] metrics)
            throws IOException {
        Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        headers.put("Host", authority);
        headers.put("User-Agent", "systally");
        headers.putAll(settings.headers);
        byte[] body = metrics;
        if (settings.gzip) {
            ByteArrayOutputStream packed = new ByteArrayOutputStream();
            try (OutputStream out = new GZIPOutputStream(packed)) {
                out.write(metrics);
            }
            body = packed.toByteArray();
            headers.put("Content-Encoding", "gzip");
        }
        headers.put("Content-Type", "application/x-protobuf");
        headers.put("Content-Length", Integer.toString(body.length));
        headers.put("Connection", "close");
        StringBuilder head = new StringBuilder("POST " + path + " HTTP/1.1\r\n");
        headers.forEach((name, value) -> head.append(name + ": " + value + "\r\n"));
        ByteArrayOutputStream request = new ByteArrayOutputStream();
        request.write(head.append("\r\n").toString().getBytes(UTF_8));
        request.write(body);
        return request.toByteArray();
    }

    /**
     * Blocks until there is an answer, or another thread closes this. Returns the status: the rest of the answer is not
     * read, since it may repeat a header.
     */
    public int send(byte[] request) throws IOException {
        Socket socket = connect();
        if (tls != null) {
            SSLSocket secure = (SSLSocket) tls.createSocket(socket, host, port, true);
            SSLParameters parameters = secure.getSSLParameters();
            parameters.setEndpointIdentificationAlgorithm("HTTPS");
            secure.setSSLParameters(parameters);
            socket = secure;
        }
        socket.getOutputStream().write(request);
        String line = new String(socket.getInputStream().readNBytes(STATUS_LINE.length()), US_ASCII);
        if (line.isEmpty()) {
            throw new IOException("it hung up with no answer");
        } else if (!line.matches("HTTP/1\\.\\d \\d{3}")) {
            throw new IOException("its answer is not HTTP. The port for OTLP/HTTP is usually 4318, and 4317 is gRPC's");
        }
        return Integer.parseInt(line.substring(line.indexOf(' ') + 1));
    }

    /** A channel asks neither a proxy selector nor a socket factory. */
    private Socket connect() throws IOException {
        InetAddress[] addresses = InetAddress.getAllByName(host);
        for (int i = 0; ; i++) {
            try {
                SocketChannel opened = open();
                opened.connect(new InetSocketAddress(addresses[i], port));
                return opened.socket();
            } catch (IOException e) {
                if (i == addresses.length - 1) {
                    throw e;
                }
            }
        }
    }

    private synchronized SocketChannel open() throws IOException {
        if (closed) {
            throw new ClosedChannelException();
        }
        channel = SocketChannel.open();
        return channel;
    }

    @Override
    public synchronized void close() {
        closed = true;
        try {
            if (channel != null) {
                channel.close();
            }
        } catch (IOException e) {
            // The descriptor is given up all the same.
        }
    }
}
