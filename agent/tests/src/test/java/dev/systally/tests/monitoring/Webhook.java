package dev.systally.tests.monitoring;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;

/** Keeps the alerts that Alertmanager posts. */
final class Webhook implements AutoCloseable {
    private final List<JsonNode> received = new CopyOnWriteArrayList<>();
    private final HttpServer server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);

    Webhook() throws IOException {
        server.createContext("/", exchange -> {
            try (exchange) {
                String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
                Shipped.json(body).get("alerts").forEach(received::add);
                exchange.sendResponseHeaders(204, -1);
            }
        });
        server.start();
    }

    String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort() + "/";
    }

    /** The last word on each appender of a job, of the alert about unbuffered logging. */
    Map<String, JsonNode> loggingAlerts(String job) {
        Map<String, JsonNode> latest = new HashMap<>();
        for (JsonNode alert : received) {
            JsonNode labels = alert.get("labels");
            if (labels.get("alertname").asText().equals("SystallyUnbufferedLogging")
                    && labels.get("job").asText().equals(job)) {
                latest.put(labels.get("appender").asText(), alert);
            }
        }
        return latest;
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
