package dev.systally.probe;

import java.util.List;

/** A probe's line in the {@link Registry}. It names the class in text, so that the probe costs nothing until needed. */
final class Listing {
    final String name;
    final String className;
    final List<String> triggers;

    /**
     * Lists a probe.
     *
     * @param name as {@code probes.off} and the metrics have it
     * @param className under this package
     * @param triggers how the names of its classes start: the probe sees no others, and loads with the first of them.
     *     Outside the JDK they also match behind a prefix that shading added. One that ends in a
     *     semicolon is a whole name. One that starts with a plus does not load the probe.
     */
    Listing(String name, String className, String... triggers) {
        this.name = name;
        this.className = "dev.systally.probe." + className;
        this.triggers = List.of(triggers);
    }
}
