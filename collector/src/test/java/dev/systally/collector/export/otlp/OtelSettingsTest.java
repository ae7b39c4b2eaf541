package dev.systally.collector.export.otlp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Base64;
import java.util.Map;
import java.util.Properties;
import org.junit.jupiter.api.Test;

class OtelSettingsTest {
    private final Properties properties = new Properties();

    @Test
    void headersForMetricsWinAndKeysKeepTheirPlusAndPadding() {
        OtelSettings settings = read(
                "OTEL_EXPORTER_OTLP_HEADERS", " tenant = all , Authorization=Basic%20a+b==,share=5%,",
                "OTEL_EXPORTER_OTLP_METRICS_HEADERS", "Tenant=a%2Cb");

        assertThat(settings.headers).isEqualTo(Map.of("tenant", "a,b", "Authorization", "Basic a+b==", "share", "5%"));
        assertThat(settings.mistakes).isEmpty();
    }

    @Test
    void aMistakeNamesOnlyItsVariable() {
        OtelSettings settings = read(
                "OTEL_EXPORTER_OTLP_HEADERS", "Authorization: s3cret,a=s3cret%0D%0Ab: c,a b=s3cret,good=1",
                "OTEL_METRIC_EXPORT_INTERVAL", "10s");

        assertThat(settings.headers).isEqualTo(Map.of("good", "1"));
        assertThat(settings.intervalMillis).isEqualTo(60_000);
        assertThat(settings.mistakes).hasSize(3).allMatch(line -> line.startsWith("OTEL_") && !line.contains("s3cret"));
    }

    @Test
    void theUrlsCredentialsAreBasicAuthentication() {
        assertThat(new OtelSettings(Map.of(), properties, "me:a%2Fb+c").headers)
                .containsEntry(
                        "Authorization", "Basic " + Base64.getEncoder().encodeToString("me:a/b+c".getBytes(UTF_8)));
    }

    @Test
    void theServiceNameWinsOverAnAttributeAndAPropertyOverAVariable() {
        properties.setProperty("otel.service.name", "orders");

        OtelSettings settings = read(
                "OTEL_RESOURCE_ATTRIBUTES", "service.name=other,team=caf%C3%A9,service.instance.id=pod-1",
                "OTEL_SERVICE_NAME", "another");

        assertThat(settings.resource)
                .isEqualTo(Map.of("service.name", "orders", "team", "café", "service.instance.id", "pod-1"));
    }

    @Test
    void twoJvmsAreTwoInstances() {
        assertThat(new OtelSettings(Map.of(), properties, "").resource)
                .isNotEqualTo(new OtelSettings(Map.of(), properties, "").resource);
    }

    private OtelSettings read(String name, String value, String otherName, String otherValue) {
        return new OtelSettings(Map.of(name, value, otherName, otherValue), properties, "");
    }
}
