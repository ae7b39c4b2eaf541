package dev.systally.tests.findings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.systally.tests.fixture.Await;
import dev.systally.tests.fixture.Jdk;
import dev.systally.tests.fixture.Kafka;
import dev.systally.tests.fixture.LongForm;
import dev.systally.tests.fixture.Metrics;
import dev.systally.tests.fixture.Orders;
import dev.systally.tests.fixture.Postgres;
import dev.systally.tests.fixture.Redis;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The orders sample on real servers: after 20 requests to each route, and after {@code -Dorders.requests} more. */
@LongForm
class OrdersIT {
    private static final int FEW = 20;
    private static final int MANY = Integer.getInteger("orders.requests", 300);
    private static final int USERS = 2;

    private static final List<Habit> HABITS = List.of(
            new Habit("orders", 9, "Order", null, "join fetch"),
            new Habit("sizes", 9, "OrderController", "getLines().size()", "join fetch"),
            new Habit("prices", 8, "PriceController", "opsForValue().get(", "multiGet"),
            new Habit("shipments", 8, "ShipmentController", ".join();", "Do not wait for each send"),
            new Habit("stock", 8, "SupplyController", "levels.add(", "bulk endpoint"),
            new Habit("ratings", 8, "SupplyController", "stars.add(", "bulk endpoint"));

    private static Postgres postgres;
    private static Redis redis;
    private static Kafka kafka;

    /** With no code, the line is the entity's getter. */
    record Habit(String name, long exchanges, String className, String code, String advice) {
        String wasteful() {
            return "/v1/" + name;
        }

        String mended() {
            return "/v2/" + name;
        }

        String line() throws IOException {
            return code == null ? "Order.getLines(Order.java)" : Report.lineOf("orders", className, code);
        }
    }

    @BeforeAll
    static void startServers() {
        postgres = Postgres.start();
        redis = Redis.start();
        kafka = Kafka.start();
    }

    @AfterAll
    static void stopServers() {
        try (Postgres database = postgres;
                Redis cache = redis;
                Kafka broker = kafka) {
            // Closes those that started.
        }
    }

    @ParameterizedTest(name = "{0}, virtual threads: {1}")
    @CsvSource({"JDK17, false", "JDK21, true"})
    void eachWastefulRouteRaisesItsFindingAndNoOtherRouteAny(Jdk jdk, boolean virtual) throws IOException {
        try (Orders orders = Orders.start(Orders.command(postgres, redis, kafka)
                .on(jdk)
                .agent(Report.AT_EXIT + ",window=30m")
                .property("spring.threads.virtual.enabled", virtual))) {
            routes().forEach(route -> IntStream.range(0, FEW).forEach(i -> orders.call(route)));
            Report early = Report.of(orders.jvm());
            HABITS.forEach(habit -> assertThat(orders.call(habit.mended())).isEqualTo(orders.call(habit.wasteful())));

            Metrics before = orders.jvm().metrics();
            routes().forEach(route -> load(orders, route));

            Await.asserted(() -> checkExchanges(orders.jvm().metrics().minus(before)));
            Report last = Report.of(orders.jvm().stop());
            check(early);
            check(last);
            checkSavings(last);
        }
    }

    private static Stream<String> routes() {
        return Stream.concat(
                HABITS.stream().flatMap(habit -> Stream.of(habit.wasteful(), habit.mended())), Stream.of("/summary"));
    }

    private static void load(Orders orders, String route) {
        Runnable user = () -> IntStream.range(0, MANY / USERS).forEach(i -> orders.call(route));
        Stream.generate(() -> CompletableFuture.runAsync(user, task -> new Thread(task).start()))
                .limit(USERS)
                .toList()
                .forEach(CompletableFuture::join);
    }

    private static void check(Report report) throws IOException {
        assertThat(report.findings()).allMatch(finding -> finding.route().startsWith("/v1/"));
        for (Habit habit : HABITS) {
            String line = habit.line();
            assertThat(report.on(habit.wasteful()))
                    .as(habit.name())
                    .singleElement()
                    .satisfies(finding -> {
                        assertThat(finding.finding()).isEqualTo("chatty-round-trips");
                        assertThat(finding.site()).endsWith(line);
                        assertThat(finding.fix()).contains(habit.advice());
                    });
        }
    }

    private static void checkSavings(Report report) {
        assertThat(HABITS).allSatisfy(habit -> {
            double saved = report.route(habit.wasteful()).syscallsPerRequest()
                    - report.route(habit.mended()).syscallsPerRequest();
            assertThat(saved).as(habit.name()).isCloseTo(report.promisedOn(habit.wasteful()), withinPercentage(25));
        });
    }

    /** A pool checks a connection that has been idle, and opens more, so the database may be asked a few times more. */
    private static void checkExchanges(Metrics gained) {
        for (Habit habit : HABITS) {
            long extra = habit.exchanges() == 9 ? 20 : 0;
            assertThat(gained.count("systally_exchanges_total", "route", habit.wasteful()))
                    .as(habit.wasteful())
                    .isBetween(habit.exchanges() * MANY, habit.exchanges() * MANY + extra);
            assertThat(gained.count("systally_exchanges_total", "route", habit.mended()))
                    .as(habit.mended())
                    .isBetween((long) MANY, MANY + extra);
        }
    }
}
