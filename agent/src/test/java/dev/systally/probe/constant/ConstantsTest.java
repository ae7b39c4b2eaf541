package dev.systally.probe.constant;

import static org.assertj.core.api.Assertions.assertThat;

import dev.systally.runtime.count.CodeOwner;
import dev.systally.runtime.label.RouteNames;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConstantsTest {
    @interface Get {
        String value();
    }

    static final class Handler {
        static final long WIDE = 1L << 40;

        boolean handle(HttpURLConnection exchange, String peter) {
            return exchange.getRequestMethod().equals(peter) || peter.equals("invoices");
        }
    }

    static final class Statistics {
        @Get("/charts/{paul}")
        String best(String name) {
            return name.isEmpty() ? "mary" : "/teams/" + name + "/scores";
        }
    }

    @Test
    void aBareWordCountsOnlyAsAStringOfAClassThatWorksWithHttp() throws IOException {
        for (Class<?> type : new Class<?>[] {Handler.class, Statistics.class}) {
            try (InputStream in = type.getResourceAsStream("ConstantsTest$" + type.getSimpleName() + ".class")) {
                Constants.read(in.readAllBytes());
            }
        }

        assertThat(RouteNames.guess("/invoices/peter/charts/paul/teams/mary/scores"))
                .isEqualTo("/invoices/{id}/charts/{id}/teams/{id}/scores");
    }

    @ParameterizedTest
    @CsvSource({
        "com.acme., true",
        "'', true",
        "org.apache.flink.runtime.rest., true",
        "org.apache.catalina.core., false",
        "com.acme.shaded.io.netty., false",
        "java.sql., false"
    })
    void librariesAreNotRead(String packageName, boolean read) {
        assertThat(CodeOwner.mayChooseNames(packageName)).isEqualTo(read);
    }
}
