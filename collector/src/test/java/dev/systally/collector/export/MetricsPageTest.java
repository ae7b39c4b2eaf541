package dev.systally.collector.export;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;

import dev.systally.collector.model.Buckets;
import dev.systally.collector.model.ProbeState;
import dev.systally.collector.term.Kind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MetricsPageTest {
    @Test
    void theTableIsTheCodes() throws IOException {
        assertThat(table("Name"))
                .containsExactlyElementsOf(Stream.of(Metric.values())
                        .map(metric -> "| `" + metric.fullName() + "` | " + metric.type() + " |"
                                + metric.labels().stream()
                                        .map(label -> " `" + label + "`")
                                        .collect(joining(",")) + " | " + metric.mostSeries() + " | "
                                + metric.help() + " |")
                        .collect(toList()));
    }

    @Test
    void theBucketsAreTheCodes() throws IOException {
        assertThat(table("Histogram"))
                .containsExactlyElementsOf(Stream.of(Metric.values())
                        .filter(metric -> metric.buckets() != null)
                        .map(metric -> "| `" + metric.fullName() + "` | " + bounds(metric.buckets()) + " |")
                        .collect(toList()));
    }

    @Test
    void everyLabelKindAndStateIsExplained() throws IOException {
        String labels = String.join("\n", table("Label"));
        Stream.of(
                        Stream.of(Metric.values()).flatMap(metric -> metric.labels().stream()),
                        Stream.of(Kind.values()).map(Kind::label),
                        Stream.of(ProbeState.values()).map(ProbeState::label))
                .flatMap(names -> names)
                .forEach(name -> assertThat(labels).contains("`" + name + "`"));
    }

    private static String bounds(Buckets buckets) {
        return IntStream.range(0, buckets.size() - 1)
                .mapToObj(bucket -> Long.toString(buckets.bound(bucket)))
                .collect(joining(", "));
    }

    private static List<String> table(String firstColumn) throws IOException {
        return Files.readAllLines(Path.of("../docs/metrics.md")).stream()
                .dropWhile(line -> !line.startsWith("| " + firstColumn + " |"))
                .skip(2)
                .takeWhile(line -> line.startsWith("|"))
                .collect(toList());
    }
}
