package dev.systally.collector.export.http;

import java.io.IOException;

/** What an {@link Endpoint} needs from its owner. Called on the endpoint's thread. */
public interface Handler {
    /** Answers a GET for a path and its query, which may be empty. */
    Response get(String path, String query) throws IOException;

    /** Tells the operator, in one line, of something that went wrong. */
    void warn(String message);
}
