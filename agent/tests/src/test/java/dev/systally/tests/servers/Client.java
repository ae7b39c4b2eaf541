package dev.systally.tests.servers;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** One HTTP/1.1 connection that sends exactly what it is told, and counts the bytes each way. */
final class Client implements AutoCloseable {
    private final Socket socket;
    private final InputStream in;
    private long sent;
    private long received;

    /** Header names are in lower case, and Date is left out. The body has a character for each byte. */
    record Reply(int status, Map<String, String> headers, String body) {}

    Client(Socket socket) throws IOException {
        this.socket = socket;
        socket.setTcpNoDelay(true);
        socket.setSoTimeout(120_000);
        in = new BufferedInputStream(socket.getInputStream());
    }

    static String head(String method, String path, String... headers) {
        StringBuilder head = new StringBuilder(method + " " + path + " HTTP/1.1\r\nHost: 127.0.0.1\r\n");
        for (String header : headers) {
            head.append(header).append("\r\n");
        }
        return head + "\r\n";
    }

    static String post(String path, String body) {
        return head("POST", path, "Content-Type: application/octet-stream", "Content-Length: " + body.length()) + body;
    }

    long sent() {
        return sent;
    }

    long received() {
        return received;
    }

    void countAnew() {
        sent = 0;
        received = 0;
    }

    Reply get(String path) throws IOException {
        return send(head("GET", path)).reply();
    }

    /** In one write. */
    Client send(String bytes) throws IOException {
        socket.getOutputStream().write(bytes.getBytes(ISO_8859_1));
        sent += bytes.length();
        return this;
    }

    Reply reply() throws IOException {
        int status = Integer.parseInt(line().split(" ")[1]);
        Map<String, String> headers = new TreeMap<>();
        for (String line = line(); !line.isEmpty(); line = line()) {
            String[] parts = line.split(":", 2);
            headers.put(parts[0].toLowerCase(Locale.ROOT), parts[1].strip());
        }
        headers.remove("date");
        boolean chunked = "chunked".equals(headers.get("transfer-encoding"));
        String body = chunked ? chunks() : read(Integer.parseInt(headers.getOrDefault("content-length", "0")));
        return new Reply(status, headers, body);
    }

    Reply upgradeToWebSocket(String path) throws IOException {
        String key = "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==";
        return send(head("GET", path, "Connection: Upgrade", "Upgrade: websocket", "Sec-WebSocket-Version: 13", key))
                .reply();
    }

    /** Sends a short WebSocket text message, masked with zeros, and returns the one that comes back. */
    String chat(String message) throws IOException {
        send("\u0081" + (char) (0x80 | message.length()) + "\0\0\0\0" + message);
        return read(read(2).charAt(1));
    }

    String read(int length) throws IOException {
        byte[] bytes = in.readNBytes(length);
        received += bytes.length;
        if (bytes.length < length) {
            throw new EOFException("The server closed the connection");
        }
        return new String(bytes, ISO_8859_1);
    }

    /** Resets the connection, whatever is still on its way. */
    void hangUp() throws IOException {
        socket.setSoLinger(true, 0);
        socket.close();
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }

    private String chunks() throws IOException {
        StringBuilder body = new StringBuilder();
        int length;
        do {
            length = Integer.parseInt(line(), 16);
            body.append(read(length));
            line();
        } while (length > 0);
        return body.toString();
    }

    private String line() throws IOException {
        StringBuilder line = new StringBuilder();
        for (String next = read(1); !next.equals("\n"); next = read(1)) {
            line.append(next);
        }
        return line.toString().strip();
    }
}
