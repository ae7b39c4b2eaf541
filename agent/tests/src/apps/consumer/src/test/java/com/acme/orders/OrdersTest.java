package com.acme.orders;

import static com.acme.orders.Figure.assertExactly;
import static org.springframework.test.web.servlet.request.MockMvcRequestBuilders.asyncDispatch;
import static org.springframework.test.web.servlet.request.MockMvcRequestBuilders.get;
import static org.springframework.test.web.servlet.result.MockMvcResultMatchers.content;
import static org.springframework.test.web.servlet.result.MockMvcResultMatchers.jsonPath;

import dev.systally.junit.SyscallBudget;
import java.net.URI;
import java.time.Duration;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.autoconfigure.web.servlet.AutoConfigureMockMvc;
import org.springframework.boot.test.autoconfigure.web.servlet.MockMvcPrint;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.boot.test.web.client.TestRestTemplate;
import org.springframework.boot.test.web.server.LocalServerPort;
import org.springframework.test.web.reactive.server.WebTestClient;
import org.springframework.test.web.servlet.MockMvc;

/** Two of these fail on purpose. */
@SpringBootTest(webEnvironment = SpringBootTest.WebEnvironment.RANDOM_PORT)
@AutoConfigureMockMvc(print = MockMvcPrint.NONE)
class OrdersTest {
    private static final CyclicBarrier TOGETHER = new CyclicBarrier(3);

    static {
        // The pool checks a connection each time that it lends one, as it does after a pause.
        System.setProperty("com.zaxxer.hikari.aliveBypassWindowMs", "0");
    }

    @Autowired
    MockMvc mvc;

    @Autowired
    TestRestTemplate rest;

    @LocalServerPort
    int port;

    @Test
    @SyscallBudget("GET /orders exchanges=3")
    void loadsEachCustomer() throws Exception {
        mvc.perform(get("/orders")).andExpect(jsonPath("$.length()").value(20));
    }

    @Test
    @SyscallBudget("GET /orders/joined exchanges=1")
    void fetchJoins() throws Exception {
        mvc.perform(get("/orders/joined")).andExpect(jsonPath("$.length()").value(20));
    }

    @Test
    @SyscallBudget("GET /orders exchanges=100")
    void neverCallsItsRoute() throws Exception {
        mvc.perform(get("/queries/1"));
    }

    @Test
    void anAsynchronousRequestIsOneRequest() {
        assertExactly(
                4,
                "GET /later/{count} exchanges",
                () -> mvc.perform(asyncDispatch(mvc.perform(get("/later/4")).andReturn()))
                        .andExpect(content().string("4")));
    }

    /** The three share a server, its pool, and each client's connections. */
    @ParameterizedTest
    @ValueSource(ints = {2, 5, 11})
    @Execution(ExecutionMode.CONCURRENT)
    void eachTestHasItsOwnRequestsToTheServer(int count) {
        URI uri = URI.create("http://127.0.0.1:" + port + "/queries/" + count);
        WebTestClient reactive = WebTestClient.bindToServer()
                .responseTimeout(Duration.ofMinutes(1))
                .build();
        for (int round = 0; round < 8; round++) {
            int client = round % 4;
            assertExactly(count, "GET /queries/{count} exchanges", () -> {
                TOGETHER.await(60, TimeUnit.SECONDS);
                switch (client) {
                    case 0 -> mvc.perform(get(uri));
                    case 1 -> rest.getForObject(uri, String.class);
                    case 2 -> reactive.get().uri(uri).exchange().expectBody().returnResult();
                    default -> uri.toURL().openStream().close();
                }
                TOGETHER.await(60, TimeUnit.SECONDS);
            });
        }
    }
}
