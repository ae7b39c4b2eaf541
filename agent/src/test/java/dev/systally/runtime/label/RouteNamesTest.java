package dev.systally.runtime.label;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RouteNamesTest {
    @BeforeEach
    void forget() {
        RouteNames.reset();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "/users/settings; /users/settings; /users/settings",
                "/users/settings; /users/ann; /users/{id}",
                "/users/; /users/ann/; /users/{id}/",
                "/users/{max}/avatar; /users/max/avatar; /users/{id}/avatar",
                "/users/:max; /users/max; /users/{id}",
                "^/users/([^/]+)/(avatar|banner)$; /users/ann/banner; /users/{id}/banner",
                "^/robots\\.txt$; /robots.txt; /robots.txt",
                "GET /orders; /orders; /orders",
                "orders; /v2/orders; /v2/orders",
                "/login?user=ann; /login/ann; /login/{id}",
                "no orders here; /orders; /{id}",
                "https://example.test/ann; /ann; /{id}",
                "/orders/17; /orders/17; /orders/{id}",
                "/café; /caf%C3%A9; /caf%C3%A9",
                "/orders; /%6Frders; /{id}",
                "/orders; //orders///7; /orders/{id}",
                "/files; /files/a/b/c/d/e; /files/{id}/{id}/{id}/**",
                "/admin/users; /admin/users; /admin/users",
                "/admin/users; /users/admin; /users/{id}",
                "admin; /admin; /admin",
                "/; /; /"
            })
    void aSegmentStaysOnlyIfTheApplicationSpeltIt(String constant, String path, String route) {
        RouteNames.learnConstant(constant);
        assertThat(RouteNames.guess(path)).isEqualTo(route);
    }

    @Test
    void aPathFromTheSurroundingsCountsOnlyInItsOwnPlace() {
        RouteNames.learnConstant("/users");
        Surroundings.offer(Map.of("command", "Shop --base=/shop/api"), Map.of("HOME", "/home/ann", "USER", "ann"));

        assertThat(RouteNames.guess("/shop/api/users/ann")).isEqualTo("/shop/api/users/{id}");
    }

    @ParameterizedTest
    @CsvSource({
        "/orders/7, /orders/7?page=2, ''",
        "orders/7, /tenants/acme/orders/7, /tenants/{id}",
        "'', /api, /api",
        "/, /api/, /api",
        "/, /, ''",
        "/rewritten, /orders/7, ''"
    })
    void aRoutersPrefixIsWhatItWasNotHanded(String rest, String target, String prefix) {
        RouteNames.learnConstant("/api/tenants");
        assertThat(RouteNames.before(rest, target)).isEqualTo(prefix);
    }
}
