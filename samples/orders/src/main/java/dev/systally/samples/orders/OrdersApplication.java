package dev.systally.samples.orders;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.core.env.Environment;

@SpringBootApplication
public class OrdersApplication {
    public static void main(String[] args) {
        // With fewer than three processors, the JDK's HttpClient would otherwise start a thread for each call.
        int processors = Runtime.getRuntime().availableProcessors();
        System.setProperty("java.util.concurrent.ForkJoinPool.common.parallelism", "" + Math.max(2, processors - 1));
        Environment service =
                SpringApplication.run(OrdersApplication.class, args).getEnvironment();
        System.out.println("Orders are served at "
                + service.resolvePlaceholders("http://${server.address}:${local.server.port}/"));
        System.out.flush();
    }
}
