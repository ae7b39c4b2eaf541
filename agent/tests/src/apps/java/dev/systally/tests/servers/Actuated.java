package dev.systally.tests.servers;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

/** A Spring Boot service with Actuator's Prometheus page. */
@EnableAutoConfiguration
@RestController
public class Actuated {
    public static void main(String[] args) {
        System.setProperty("server.address", "127.0.0.1");
        System.setProperty("server.port", "0");
        System.setProperty("management.endpoints.web.exposure.include", "prometheus,metrics");
        System.setProperty("management.metrics.tags.application", "shop");
        System.setProperty("management.metrics.distribution.percentiles-histogram.all", "true");
        String port = SpringApplication.run(Actuated.class).getEnvironment().getProperty("local.server.port");
        System.out.println("ready " + port + " 0");
    }

    @GetMapping("/orders/{id:\\d+}/export")
    String export(@PathVariable int id) throws IOException {
        try (OutputStream out = new FileOutputStream("export.csv")) {
            for (int i = 0; i < id; i++) {
                out.write(i);
            }
        }
        return "exported";
    }
}
