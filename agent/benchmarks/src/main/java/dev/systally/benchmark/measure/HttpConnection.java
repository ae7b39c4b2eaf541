package dev.systally.benchmark.measure;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import java.net.URI;

/** A kept-alive connection that drops what it reads. The JDK's client costs more per request than the shop does. */
final class HttpConnection implements Closeable {
    private static final int TIMEOUT_MILLIS = 120_000;
    private static final String LENGTH = "Content-Length: ";

    private final Socket socket;
    private final InputStream in;
    private final byte[] buffer = new byte[1 << 16];
    private int position;
    private int limit;

    HttpConnection(URI server) throws IOException {
        socket = new Socket(server.getHost(), server.getPort());
        socket.setTcpNoDelay(true);
        socket.setSoTimeout(TIMEOUT_MILLIS);
        in = socket.getInputStream();
    }

    /** Fails unless the answer is 200, so that an error page is never measured. */
    void get(String path) throws IOException {
        socket.getOutputStream().write(("GET " + path + " HTTP/1.1\r\nHost: shop\r\n\r\n").getBytes(US_ASCII));
        String status = line();
        if (!status.startsWith("HTTP/1.1 200")) {
            throw new IOException("GET " + path + " answered " + status);
        }
        int length = -1;
        for (String header = line(); !header.isEmpty(); header = line()) {
            if (header.regionMatches(true, 0, LENGTH, 0, LENGTH.length())) {
                length = Integer.parseInt(header.substring(LENGTH.length()));
            }
        }
        if (length >= 0) {
            skip(length);
            return;
        }
        do {
            length = Integer.parseInt(line(), 16);
            skip(length + 2);
        } while (length > 0);
    }

    private String line() throws IOException {
        StringBuilder line = new StringBuilder(48);
        while (true) {
            fill();
            char next = (char) buffer[position++];
            if (next == '\n') {
                return line.toString();
            }
            if (next != '\r') {
                line.append(next);
            }
        }
    }

    private void skip(int bytes) throws IOException {
        for (int left = bytes; left > 0; ) {
            fill();
            int step = Math.min(left, limit - position);
            position += step;
            left -= step;
        }
    }

    private void fill() throws IOException {
        if (position == limit) {
            position = 0;
            limit = in.read(buffer);
            if (limit < 0) {
                throw new EOFException("the server hung up");
            }
        }
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
