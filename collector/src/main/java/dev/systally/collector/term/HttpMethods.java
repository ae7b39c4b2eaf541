package dev.systally.collector.term;

import java.util.List;

/** The values of the {@code method} label. */
public final class HttpMethods {
    /** Stands for any that is not listed. */
    public static final String OTHER = "_OTHER";

    /** The commonest first. The empty one is for work that is not HTTP. */
    public static final List<String> ALL =
            List.of("GET", "POST", "", "PUT", "DELETE", "PATCH", "HEAD", "OPTIONS", "TRACE", "CONNECT", "QUERY", OTHER);

    /** Those from this index on are the ones that servers answer by themselves, or that mostly scanners send. */
    public static final int FIRST_RARE = ALL.indexOf("HEAD");

    private HttpMethods() {}
}
