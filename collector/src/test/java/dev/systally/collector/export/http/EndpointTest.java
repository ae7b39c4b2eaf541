package dev.systally.collector.export.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EndpointTest implements Handler {
    private static final String LARGE = "0123456789".repeat(300_000);

    private final List<String> warnings = new CopyOnWriteArrayList<>();
    private final List<Thread> threads = new ArrayList<>();
    private final List<Socket> clients = new ArrayList<>();
    private Endpoint endpoint;

    @Override
    public Response get(String path, String query) {
        if (path.equals("/broken")) {
            throw new IllegalStateException("a bug");
        }
        return Response.ok("text/plain").append(path.equals("/large") ? LARGE : "page " + path);
    }

    @Override
    public void warn(String message) {
        warnings.add(message);
    }

    @BeforeEach
    void open() throws IOException {
        endpoint = open(0);
    }

    @AfterEach
    void close() throws IOException {
        endpoint.close();
        for (Socket client : clients) {
            client.close();
        }
    }

    @Test
    void servesAPageWithoutItsQuery() throws IOException {
        assertThat(ask("GET /metrics?x=1 HTTP/1.1\r\nHost: localhost:1\r\n\r\n"))
                .startsWith("HTTP/1.1 200 OK\r\n")
                .contains("Content-Length: 13\r\n")
                .endsWith("\r\n\r\npage /metrics");
    }

    @Test
    void headGivesTheLengthAndNoBody() throws IOException {
        assertThat(ask("HEAD /large HTTP/1.1\r\n\r\n"))
                .contains("Content-Length: 3000000\r\n")
                .endsWith("\r\n\r\n");
    }

    @Test
    void aReplyLargerThanTheSocketBuffersArrivesWhole() throws IOException {
        assertThat(ask("GET /large HTTP/1.0\n\n").endsWith("\r\n\r\n" + LARGE)).isTrue();
    }

    @ParameterizedTest
    @CsvSource({
        "POST / HTTP/1.1, localhost, 405",
        "GET / HTTP/2.0, localhost, 400",
        "hello, localhost, 400",
        "GET / HTTP/1.1, rebound.example.com, 403",
        "GET / HTTP/1.1, 127.0.0.1.example.com, 403",
        "GET / HTTP/1.1, host.docker.internal:17970, 200",
        "GET / HTTP/1.1, laptop, 200",
        "GET / HTTP/1.1, [::1]:17970, 200"
    })
    void answersWithTheStatusThatFits(String line, String host, int status) throws IOException {
        assertThat(ask(line + "\r\nHost: " + host + "\r\n\r\n")).startsWith("HTTP/1.1 " + status);
    }

    @Test
    void anOversizedHeadIsRefused() throws IOException {
        assertThat(ask("GET / HTTP/1.1\r\nCookie: " + "x".repeat(2 * EndpointConnection.MOST_HEAD_BYTES)))
                .startsWith("HTTP/1.1 431");
    }

    @Test
    void aBrokenPageIsToldOnceAndTheRestStillServed() throws IOException {
        assertThat(ask("GET /broken HTTP/1.1\r\n\r\n")).startsWith("HTTP/1.1 500");
        assertThat(ask("GET /broken HTTP/1.1\r\n\r\n")).startsWith("HTTP/1.1 500");
        assertThat(ask("GET / HTTP/1.1\r\n\r\n")).startsWith("HTTP/1.1 200");
        assertThat(warnings).singleElement().asString().contains("a bug");
    }

    @Test
    void silentClientsMakeRoomForAScrape() throws IOException {
        for (int i = 0; i < 3 * SelectorLoop.MOST_CONNECTIONS; i++) {
            connect();
        }
        assertThat(ask("GET / HTTP/1.1\r\n\r\n")).startsWith("HTTP/1.1 200");
        assertThat(clients.get(0).getInputStream().read()).isEqualTo(-1);
    }

    @Test
    void clientsThatDoNotReadDoNotHoldUpAScrape() throws IOException {
        for (int i = 0; i < 10; i++) {
            connect().getOutputStream().write("GET /large HTTP/1.1\r\n\r\n".getBytes(ISO_8859_1));
        }
        assertThat(ask("GET / HTTP/1.1\r\n\r\n")).endsWith("page /");
    }

    @Test
    void anInterruptDoesNotEndIt() throws IOException {
        ask("GET / HTTP/1.1\r\n\r\n");
        threads.get(0).interrupt();
        assertThat(ask("GET / HTTP/1.1\r\n\r\n")).startsWith("HTTP/1.1 200");
    }

    @Test
    void closingEndsTheThreadAndFreesThePort() throws IOException {
        ask("GET / HTTP/1.1\r\n\r\n");
        assertThatThrownBy(() -> open(endpoint.port())).isInstanceOf(BindException.class);
        endpoint.close();
        assertThat(threads).noneMatch(Thread::isAlive);
        endpoint = open(endpoint.port());
        assertThat(ask("GET / HTTP/1.1\r\n\r\n")).startsWith("HTTP/1.1 200");
        assertThat(warnings).isEmpty();
    }

    private Endpoint open(int port) throws IOException {
        return Endpoint.open("127.0.0.1", port, this, task -> {
            Thread thread = new Thread(task);
            threads.add(thread);
            return thread;
        });
    }

    private Socket connect() throws IOException {
        Socket socket = new Socket();
        clients.add(socket);
        socket.setSoTimeout(60_000);
        socket.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), endpoint.port()));
        return socket;
    }

    private String ask(String request) throws IOException {
        try (Socket socket = connect()) {
            socket.getOutputStream().write(request.getBytes(ISO_8859_1));
            return new String(socket.getInputStream().readAllBytes(), ISO_8859_1);
        }
    }
}
