package dev.systally.tests.soak;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryType;
import org.apache.catalina.Context;
import org.apache.catalina.LifecycleException;
import org.apache.catalina.startup.Tomcat;

/**
 * Serves each {@link Chore}, and the {@link Relay}, on a route of its own. For each line of input it prints the size of
 * its live heap, and it stops when the input ends.
 */
public final class Service {
    private Service() {}

    public static void main(String[] args) throws IOException, LifecycleException {
        Tomcat tomcat = Server.create();
        Context root = tomcat.addContext("", null);
        for (Chore chore : Chore.values()) {
            Tomcat.addServlet(root, chore.name(), new ChoreServlet(chore));
            root.addServletMappingDecoded(chore.route(), chore.name());
        }
        Tomcat.addServlet(root, "relay", new Relay());
        root.addServletMappingDecoded(Relay.ROUTE, "relay");
        Server.start(tomcat);

        BufferedReader input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        String label;
        while ((label = input.readLine()) != null) {
            System.gc();
            System.out.println(label + " " + liveHeap());
        }
        tomcat.stop();
    }

    private static long liveHeap() {
        return ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getType() == MemoryType.HEAP)
                .mapToLong(pool -> pool.getCollectionUsage().getUsed())
                .sum();
    }

    private static final class ChoreServlet extends HttpServlet {
        private final Chore chore;

        ChoreServlet(Chore chore) {
            this.chore = chore;
        }

        @Override
        protected void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException {
            chore.perform(response.getOutputStream());
        }
    }
}
