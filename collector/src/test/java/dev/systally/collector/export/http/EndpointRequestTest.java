package dev.systally.collector.export.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EndpointRequestTest {
    @ParameterizedTest
    @CsvSource({
        "GET /metrics HTTP/1.1|Host: LocalHost:80||, /metrics, localhost",
        "|GET /a?b=/c HTTP/1.0||, /a, ''",
        "GET http://proxy.test:1/report HTTP/1.1|host:other||, /report, proxy.test",
        "GET http://a HTTP/1.1||, /, a",
        "GET / HTTP/1.1|HOST: [::1]||Host: body, /, [::1]"
    })
    void findsPathAndHost(String head, String path, String host) {
        EndpointRequest request = parse(head.replace("|", "\r\n"));
        assertThat(request.path).isEqualTo(path);
        assertThat(request.host).isEqualTo(host);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"||", "GET /||", "GET x HTTP/1.1||", "PRI * HTTP/2.0||", "GET / HTTP/1.1|Host: a|Host: b||"})
    void refusesWhatIsNoRequest(String head) {
        assertThat(parse(head.replace("|", "\r\n"))).isNull();
    }

    @Property(seed = "1", tries = 3000)
    void anyBytesAreRefusedOrGiveAPathOnOneLine(@ForAll("heads") String head) {
        EndpointRequest request = parse(head);
        if (request != null) {
            assertThat(request.path).startsWith("/").doesNotContain("?", " ", "\n");
            assertThat(request.method).isNotEmpty();
            assertThat(!request.namesNoPublicDomain() && !request.host.contains("."))
                    .isFalse();
        }
    }

    @Property(seed = "2", tries = 1000)
    void theEndIsFoundWhereverTheBytesAreSplit(@ForAll("heads") String head, @ForAll @IntRange(max = 99) int percent) {
        byte[] bytes = head.getBytes(ISO_8859_1);
        int split = bytes.length * percent / 100;
        assertThat(EndpointRequest.endsWithin(bytes, 0, split)
                        || EndpointRequest.endsWithin(bytes, split, bytes.length))
                .isEqualTo(head.contains("\n\n") || head.contains("\n\r\n"));
    }

    @Provide
    Arbitrary<String> heads() {
        Arbitrary<String> noise = Arbitraries.oneOf(
                        Arbitraries.of("/", "http://", "Host:", ":", "[", "]", "?", ".", " ", "\r", "\n", "\r\n"),
                        Arbitraries.strings().withCharRange('\0', 'ÿ').ofMaxLength(3))
                .list()
                .ofMaxSize(5)
                .map(pieces -> String.join("", pieces));
        return noise.list()
                .ofSize(4)
                .map(gap -> gap.get(0) + "GET " + gap.get(1) + "/ HTTP/1.1\r\nHost:" + gap.get(2) + "\n" + gap.get(3));
    }

    private static EndpointRequest parse(String head) {
        return EndpointRequest.parse(head.getBytes(ISO_8859_1), head.length());
    }
}
