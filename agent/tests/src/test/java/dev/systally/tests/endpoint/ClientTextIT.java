package dev.systally.tests.endpoint;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.systally.tests.fixture.Await;
import dev.systally.tests.fixture.EachJdk;
import dev.systally.tests.fixture.Http;
import dev.systally.tests.fixture.Jdk;
import dev.systally.tests.fixture.Jvm;
import dev.systally.tests.fixture.Metrics;
import dev.systally.tests.fixture.Project;
import dev.systally.tests.fixture.Running;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Nothing that a client chose is exported, and nothing that it asks for costs a real route its place. */
class ClientTextIT {
    private static final String DIGITS = "0123456789";
    private static final String LOWER = "abcdefghijklmnopqrstuvwxyz";
    private static final String UPPER = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
    private static final List<String> ALPHABETS = List.of(
            DIGITS,
            DIGITS + "abcdef",
            LOWER,
            UPPER + "234567",
            LOWER + UPPER,
            LOWER + UPPER + DIGITS,
            LOWER + UPPER + DIGITS + "-_",
            LOWER + UPPER + DIGITS + "+=.~");

    /** Some are words in the JDK's classes, or in the environment. */
    private static final List<String> NAMES =
            List.of("alice", "bob", "max", "mark", "root", "admin", "first.last", "zo%C3%AB", "jsmith84", "Quentin");

    /** The scanner knows the application's words. */
    private static final List<String> WORDS =
            List.of("users", "mail", "session", "reset", "orders", "settings", "members", "inbox", "visits", "v1");

    private static final List<String> METHODS =
            List.of("GET", "POST", "PUT", "DELETE", "HEAD", "OPTIONS", "SECRETVERB");
    private static final int[] STATUSES = {200, 302, 400, 401, 403, 404, 405, 500};

    private final Random random = new Random(13);

    @TempDir
    Path data;

    static Stream<Arguments> runs() {
        // An attach reads constants through the JVM's internals, so that is what each JDK is asked.
        Stream<Jdk> attached =
                Project.longForm() ? Stream.of(Jdk.JDK11, Jdk.JDK17, Jdk.JDK21, Jdk.JDK25) : Stream.of(Jdk.CURRENT);
        return Stream.concat(
                Stream.of(Arguments.of(Jdk.CURRENT, false, 10_000)), attached.map(jdk -> Arguments.of(jdk, true, 600)));
    }

    @ParameterizedTest(name = "{0}, attached: {1}")
    @MethodSource("runs")
    void clientsLeaveNoTextAndTakeNoPlace(Jdk jdk, boolean attached, int count) throws IOException {
        Files.writeString(Files.createDirectory(data.resolve("members")).resolve("Quentin.json"), "{}");
        Jvm command = Jvm.main(Club.class).on(jdk).args(data, "status");
        List<String> secrets = new ArrayList<>(List.of("SECRETVERB", "alice", "first.last", "jsmith", "Quentin"));
        try (Running club = (attached ? command : command.agent("batch=all")).start()) {
            int port = Integer.parseInt(club.awaitStdout("^port (\\d+)").group(1));
            if (attached) {
                Jvm.cli("attach", club.pid(), "port=0,batch=all").run().succeeded();
            }
            try (Visitor visitor = new Visitor(port)) {
                for (int i = 0; i < count; i++) {
                    visitor.ask(pick(METHODS), scannedUrl(secrets));
                }
                club.metrics();
                for (int i = 0; i < count; i++) {
                    String token = token();
                    secrets.add(token);
                    visitor.ask(
                            "GET",
                            i % 10 == 0
                                    ? "/mail/" + token + "@example.test"
                                    : i % 2 == 0 ? "/reset/" + token : "/session/" + token);
                }
                for (int i = 0; i < 20 * NAMES.size(); i++) {
                    visitor.ask("GET", "/users/" + NAMES.get(i % NAMES.size()));
                    visitor.ask("GET", "/users/settings");
                }
                visitor.ask("GET", "/status");
                Await.asserted(() -> assertThat(club.metrics().requests()).isEqualTo(visitor.asked));
            }

            Metrics metrics = club.metrics();
            // A route that has its words from several constants must come back 8 times while the scanner has its share.
            assertThat(metrics.requests("route", "/session/{id}")).isBetween(count / 2L - 7, count / 2L);
            assertThat(metrics.requests("route", "/reset/{id}")).isBetween(count * 4L / 10 - 7, count * 4L / 10);
            assertThat(metrics.requests("route", "/mail/{id}")).isBetween(count / 10L - 7, count / 10L);
            assertThat(metrics.requests("route", "/users/{id}")).isBetween(193L, 200L);
            assertThat(metrics.requests("route", "/users/settings")).isBetween(193L, 200L);
            assertThat(metrics.requests("route", "/status")).isEqualTo(1);
            assertThat(metrics.values("target", "systally_call_size_bytes_count", "kind", "file").stream()
                            .filter(target -> target.matches(".*/(members|inbox|visits)/.*"))
                            .map(target -> target.replaceAll(".*/(\\w+/)", "$1")))
                    .containsExactlyInAnyOrder("members/*.json", "inbox/*.eml", "visits/*.log");
            assertThat(metrics.batchedTarget("/members/*.json"))
                    .startsWith(data.toString().replaceAll("\\d.*", ""));

            String exported = Stream.of("metrics", "report", "report.json", "")
                            .map(page -> Http.get(club.agentUrl().resolve(page)))
                            .collect(Collectors.joining())
                    + club.stderr();
            assertThat(exported).contains("/sessions/*", "stat-storm").doesNotContain("example.test");
            String distinct =
                    Stream.of(exported.split("[^\\w+=.~-]+")).distinct().collect(Collectors.joining(" "));
            assertThat(secrets).filteredOn(distinct::contains).isEmpty();
        }
    }

    @EachJdk
    void aWorkerKeepsItsOwnNamesAndNotThoseThatItFetches(Jdk jdk) throws IOException {
        try (ServerSocket queue = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                Running worker = worker(jdk, "tcp", queue.getLocalPort())) {
            queue.setSoTimeout(120_000);
            try (Socket connection = queue.accept()) {
                connection.getOutputStream().write("quentin".getBytes(UTF_8));
            }
            assertThat(textFilesOf(worker)).containsExactlyInAnyOrder("ledger.txt", "*.txt");
        }
    }

    @EachJdk
    void norThoseThatComeInDatagrams(Jdk jdk) throws IOException {
        try (DatagramSocket sender = new DatagramSocket(0, InetAddress.getLoopbackAddress());
                Running worker = worker(jdk, "udp", sender.getLocalPort())) {
            DatagramPacket packet = new DatagramPacket(new byte[100], 100);
            sender.setSoTimeout(120_000);
            sender.receive(packet);
            packet.setData("quentin".getBytes(UTF_8));
            sender.send(packet);
            assertThat(textFilesOf(worker)).containsExactlyInAnyOrder("ledger.txt", "*.txt");
        }
    }

    private static Running worker(Jdk jdk, String protocol, int port) {
        return Jvm.main(Worker.class).on(jdk).agent().args(protocol, port).start();
    }

    private static Stream<String> textFilesOf(Running worker) {
        return worker.awaitExit().succeeded().metrics().values("target", "systally_call_size_bytes_count").stream()
                .filter(target -> target.endsWith(".txt"))
                .map(target -> target.substring(target.lastIndexOf('/') + 1));
    }

    private String scannedUrl(List<String> secrets) {
        StringBuilder url = new StringBuilder(random.nextBoolean() ? "/inbox" : "/" + token());
        for (int depth = random.nextInt(5); depth > 0; depth--) {
            String token = token();
            secrets.add(token);
            url.append('/').append(random.nextInt(4) == 0 ? token : pick(WORDS));
        }
        return url + "?" + STATUSES[random.nextInt(STATUSES.length)];
    }

    private String token() {
        String alphabet = pick(ALPHABETS);
        return random.ints(10 + random.nextInt(30), 0, alphabet.length())
                .mapToObj(i -> alphabet.substring(i, i + 1))
                .collect(Collectors.joining());
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    /** One connection. Every reply is a head alone. */
    private static final class Visitor implements AutoCloseable {
        private final Socket socket;
        private final BufferedReader replies;
        long asked;

        Visitor(int port) throws IOException {
            socket = new Socket(InetAddress.getLoopbackAddress(), port);
            socket.setSoTimeout(120_000);
            replies = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
        }

        void ask(String method, String url) throws IOException {
            socket.getOutputStream()
                    .write((method + " " + url + " HTTP/1.1\r\nHost: localhost\r\n\r\n").getBytes(UTF_8));
            String line = replies.readLine();
            while (!line.isEmpty()) {
                line = replies.readLine();
            }
            asked++;
        }

        @Override
        public void close() throws IOException {
            socket.close();
        }
    }
}
