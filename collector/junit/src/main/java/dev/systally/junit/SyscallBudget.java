package dev.systally.junit;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Fails a test that does more than its budget, and shows the line at fault with its fix.
 *
 * <pre>
 * &#64;Test
 * &#64;SyscallBudget("GET /orders exchanges=3")
 * void listsOrders() throws Exception {
 *     mockMvc.perform(get("/orders")).andExpect(status().isOk());
 * }
 * </pre>
 *
 * <h2>Lines</h2>
 *
 * <p>Each line is {@code [[METHOD] ROUTE] NAME=MOST...}, as in a budget file. With a route, it limits the mean over the
 * test's requests to that route, and fails if there were none; {@code *} is every route that no other line names. With
 * no route, it limits all that the test did, its requests included.
 *
 * <table>
 *   <caption>What can be limited</caption>
 *   <tr><th>Name</th><th>Counts</th></tr>
 *   <tr><td>{@code exchanges}</td><td>Queries, commands and HTTP calls; a batch is one, and so is a commit</td></tr>
 *   <tr><td>{@code exchanges@5432}</td><td>Those with the peer on one port</td></tr>
 *   <tr><td>{@code writes}</td><td>Writes to files, logs, the console and sockets</td></tr>
 *   <tr><td>{@code opens}, {@code lookups}, {@code syncs}</td><td>Files opened, asked about, and forced to disk</td></tr>
 *   <tr><td>{@code read} or any other syscall, {@code all}</td><td>As they were made, which may depend on
 *       scheduling</td></tr>
 * </table>
 *
 * <h2>What is the test's</h2>
 *
 * <p>The test method, without its {@code @BeforeEach} and {@code @AfterEach}; tasks that it hands to executors, until it
 * returns; its MockMvc and WebTestClient calls; and its HTTP/1 requests to a server in the same JVM. Other tests that run
 * meanwhile are not, nor is a plain {@code new Thread}, nor class loading.
 *
 * <p>On a class it applies to each test that has no budget of its own, in nested classes and subclasses too.
 */
@Documented
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.TYPE})
@ExtendWith(BudgetExtension.class)
public @interface SyscallBudget {
    /**
     * The budget.
     *
     * @return its lines, such as {@code "writes=2 syncs=1"} or {@code "GET /orders/{id} exchanges=3"}
     */
    String[] value();
}
