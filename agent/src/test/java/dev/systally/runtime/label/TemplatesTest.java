package dev.systally.runtime.label;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TemplatesTest {
    @ParameterizedTest
    @CsvSource({
        "/a/b?c=/d, /a/b",
        "/a#b, /a",
        "/a;jsessionid=1/b;v=2?c, /a/b",
        "http://example.test:80/a?b, /a",
        "http://example.test?b=/c, /",
        "/go/http://example.test/a, /go/http://example.test/a",
        "'', /"
    })
    void aPathIsATargetWithoutWhatVaries(String target, String path) {
        assertThat(Templates.pathOf(target)).isEqualTo(path);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "7",
                "-7",
                "order-7",
                "42.json",
                "sku123",
                "v123",
                "2026-12-25",
                "5f2b8c1e",
                "123e4567-e89b-12d3-a456-426614174000",
                "abcdefab-abcd-abcd-abcd-abcdefabcdef",
                "01ARZ3NDEKTSV4RRFFQ69G5FAV",
                "ann@example.test",
                "ann%40example.test"
            })
    void theseAreIdentifiers(String segment) {
        assertThat(Templates.isIdentifier(segment)).isTrue();
        assertThat(Templates.shape("/users/" + segment + "?page=2")).isEqualTo(Templates.shape("/users/1"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "v2", "v1.41", "oauth2", "2fa", "s3", "index.html", "feedface", "caf%C3%A9", "a%20b"})
    void theseAreNot(String segment) {
        assertThat(Templates.isIdentifier(segment)).isFalse();
    }

    @ParameterizedTest
    @CsvSource({
        "/users/{id}, /users/ann, true",
        "/users/{id}, /users/ann/, true",
        "/users/{id}, /users/, false",
        "/users/{id}, /users/ann/orders, false",
        "/files/**, /files, true",
        "/files/**, /files/a/b, true",
        "/files/**, /filesystem, false",
        "/img/*.png, /img/a.png, true",
        "/img/*.png, /img/a/b.png, false",
        "/health, /healthy, false",
        "/users/{id}, /users/{name}, true"
    })
    void patternsMatchWholePaths(String pattern, String path, boolean matches) {
        assertThat(Templates.matches(pattern, path)).isEqualTo(matches);
    }

    @Test
    void patternsMatchAsTheirRegularExpressionsDo() {
        List<String> parts = List.of("/", "a", "b", "{x}", "*a", "/**/");
        List<String> expressions = List.of("/", "a", "b", "[^/]+", "[^/]*a", "/.*/");
        Random random = new Random(7);
        int matched = 0;
        for (int i = 0; i < 20_000; i++) {
            StringBuilder pattern = new StringBuilder("/");
            StringBuilder expression = new StringBuilder("/");
            random.ints(random.nextInt(5), 0, parts.size()).forEach(part -> {
                pattern.append(parts.get(part));
                expression.append(expressions.get(part));
            });
            StringBuilder path = new StringBuilder("/");
            random.ints(random.nextInt(7), 0, 3).forEach(part -> path.append(parts.get(part)));
            boolean expected = path.toString().matches(expression + "/?");
            assertThat(Templates.matches(pattern.toString(), path.toString()))
                    .as("%s on %s", pattern, path)
                    .isEqualTo(expected);
            matched += expected ? 1 : 0;
        }
        assertThat(matched).isGreaterThan(1000);
    }
}
