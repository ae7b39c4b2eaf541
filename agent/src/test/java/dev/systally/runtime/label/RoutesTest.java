package dev.systally.runtime.label;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RoutesTest {
    @BeforeEach
    @AfterEach
    void reset() {
        Routes.reset();
        RouteNames.reset();
        RouteNames.learnConstant("/orders");
        Routes.configure(List.of(), List.of(), 200);
    }

    @ParameterizedTest
    @CsvSource({
        "/users/me, , 200, /users/me",
        "/users/ann?x=1, , 200, /users/{id}",
        "/users/ann, /users/*, 404, /users/{id}",
        "/files/a.txt, /files/*, 200, /files/*",
        "/files/a.txt, /files/*, 404, /files/*",
        "/orders/7, /*, 200, /orders/{id}",
        "/orders/7, , 404, (unmatched)",
        "/app.js, /**, 200, /**",
        "/app.js, /**, 404, (unmatched)",
        "(agent), , 200, (unmatched)",
        "/health, /*, 200, (background)"
    })
    void theOptionComesBeforeAMappingAndAMappingBeforeThePath(String target, String mapping, int status, String route) {
        Routes.configure(List.of("/users/me", "/users/{id}"), List.of("/health"), 200);
        assertThat(Routes.ofPath("GET", target, mapping, status).template).isEqualTo(route);
    }

    @Test
    void anExclusionCoversTemplatesAndUnmatchedPaths() {
        Routes.configure(List.of(), List.of("/actuator/**", "/users/{id}", "(unmatched)"), 200);
        assertThat(Routes.of("GET", "/actuator/metrics/{name}")).isSameAs(Route.BACKGROUND);
        assertThat(Routes.of("GET", "/users/{name}")).isSameAs(Route.BACKGROUND);
        assertThat(Routes.ofPath("GET", "/nowhere", null, 404)).isSameAs(Route.BACKGROUND);
        assertThat(Routes.of("GET", "/users").template).isEqualTo("/users");
    }

    @Test
    void unknownMethodsShareOneLabel() {
        assertThat(Routes.of("BREW", "/pot")).isSameAs(Routes.of("get", "/pot"));
        assertThat(Routes.of("BREW", "/pot").method).isEqualTo("_OTHER");
    }

    @Test
    void routesPastTheCapAreOtherAndEarlierOnesStay() {
        Routes.configure(List.of(), List.of(), 2);
        Routes.ofPath("GET", "/nowhere", null, 404);
        Route first = Routes.of("GET", "/a");
        assertThat(Routes.of("POST", "/a").template).isEqualTo("/a");
        assertThat(Routes.of("GET", "/b").template).isEqualTo("(other)");
        assertThat(Routes.of("GET", "/a")).isSameAs(first);
        assertThat(Routes.ofPath("PUT", "/nowhere", null, 404).template).isEqualTo("(unmatched)");
    }

    @ParameterizedTest
    @ValueSource(ints = {400, 401, 403, 404, 405, 429, 501})
    void aRefusedRequestMakesNoRoute(int status) {
        assertThat(Routes.ofPath("GET", "/orders", null, status).template).isEqualTo("(unmatched)");
    }

    @Test
    void aRefusedRequestCountsForARouteThatIsThere() {
        Route served = Routes.ofPath("GET", "/orders/7", null, 200);
        assertThat(Routes.ofPath("GET", "/orders/8", null, 401)).isSameAs(served);
    }

    @Test
    void aMethodThatAServletRefusesMakesNoRoute() {
        assertThat(Routes.ofPath("PUT", "/files/a", "/files/*", 405).template).isEqualTo("(unmatched)");
    }

    @ParameterizedTest
    @CsvSource({"200, 121", "302, 21", "500, 21"})
    void aScannerThatKnowsEveryWordLeavesPlacesForRealRoutes(int status, int placesWithOther) {
        List<String> words =
                IntStream.range(0, 26).mapToObj(i -> "word" + (char) ('a' + i)).collect(Collectors.toList());
        words.forEach(RouteNames::learnConstant);
        Random random = new Random(1);
        for (int i = 0; i < 10_000; i++) {
            String path =
                    random.ints(3, 0, words.size()).mapToObj(words::get).collect(Collectors.joining("/", "/", ""));
            Routes.ofPath(i % 2 == 0 ? "GET" : "HEAD", path, null, status);
        }

        assertThat(Routes.all()).hasSize(placesWithOther + 1);
        assertThat(Routes.ofPath("GET", "/orders/7", null, 200).template).isEqualTo("/orders/{id}");
        assertThat(Routes.of("POST", "/carts/{cart}").template).isEqualTo("/carts/{cart}");
        IntStream.range(0, 7).forEach(i -> Routes.ofPath("GET", "/worda/7/wordb", null, 200));
        assertThat(Routes.ofPath("GET", "/worda/7/wordb", null, 200).template).isEqualTo("/worda/{id}/wordb");
    }

    @Test
    void racingThreadsCannotPassTheCap() {
        Routes.configure(List.of(), List.of(), 5);
        for (int round = 0; round < 200; round++) {
            Routes.reset();
            IntStream.range(0, 64).parallel().forEach(i -> Routes.of("GET", "/" + i));
            assertThat(Routes.all()).as("five and (other)").hasSize(6);
        }
    }

    @Test
    void aLongRouteIsCutBetweenCharacters() {
        String shown = Routes.of("GET", "/" + "😀".repeat(500)).template;
        assertThat(shown).isEqualTo("/" + "😀".repeat(99) + "...");
    }
}
