package dev.systally.collector.finding;

import dev.systally.collector.model.Site;
import java.util.List;
import java.util.Optional;

/** How to ask in bulk, in the terms of the library that a line called. The first that fits is given. */
public final class RoundTripFixes {
    static final String GENERAL = "Ask for everything in one exchange: send all the questions before reading the first"
            + " answer (a pipeline), or use the peer's bulk form, such as a join or a multi-get.";

    private static final String FETCH_JOIN =
            "Load the association with its owners: put `join fetch` in the query, or an"
                    + " `@EntityGraph` on the repository's method. Where a join does not suit, as with paging, set"
                    + " `hibernate.default_batch_fetch_size`.";
    private static final String JPA_BATCH =
            "Let Hibernate batch the statements: set `hibernate.jdbc.batch_size=50`, and"
                    + " write in one transaction, as `saveAll` does. Ids from `IDENTITY` prevent that, so use a sequence.";
    private static final String SEQUENCE =
            "Take many ids at a time: give the sequence an increment of 50, and its generator"
                    + " `allocationSize = 50`.";
    private static final String JPA_QUERY =
            "Load them all with one query: `findAllById`, or `where id in :ids`. If this"
                    + " line is one query already, it is loading an eager association for each row, so `join fetch` that.";
    private static final String JDBC_BATCH =
            "Send the statements together: `addBatch` for each and one `executeBatch`, or" + " Spring's `batchUpdate`.";
    private static final String FETCH_SIZE = "Fetch more rows at a time: raise the statement's `setFetchSize`.";
    private static final String SQL =
            "Ask for all the rows in one query, with a join or `where id in (...)`, and match them" + " up in memory.";
    private static final String SPRING_REDIS =
            "Use one command for all the keys: MGET or MSET, which are `multiGet` and `multiSet`" + " in Spring.";
    private static final String LETTUCE =
            "Use one command for all the keys, such as MGET or MSET. For other commands, make a"
                    + " pipeline on a connection of its own: `setAutoFlushCommands(false)`, the asynchronous commands, then `flushCommands()`.";
    private static final String JEDIS =
            "Use one command for all the keys, such as MGET or MSET. For other commands, make a"
                    + " pipeline: `pipelined()`, the commands, then `sync()`.";
    private static final String REDISSON =
            "Use one command for all the keys: MGET is `getBuckets().get(keys)`. For other"
                    + " commands, make a pipeline with `createBatch()`.";
    private static final String REDIS =
            "Use one command for all the keys, such as MGET or MSET, or send the commands as one batch.";
    private static final String MONGO =
            "Ask for all the documents in one `find`, with `Filters.in`. To change many, use"
                    + " `insertMany` or `bulkWrite`.";
    private static final String KAFKA_SEND =
            "Do not wait for each send. Send all the records, and then wait for their futures."
                    + " With `linger.ms=5`, the default from Kafka 4, they go in one batch.";
    private static final String KAFKA_COMMIT = "Commit once for each `poll`, after its last record. After a crash, the"
            + " records of that poll are then delivered again.";
    private static final String REMOTE_CALL =
            "Ask for all the items in one call, through the service's bulk endpoint, or cache"
                    + " the answers. Calls in parallel wait less, and cost the same syscalls.";

    private static final List<Fix> ALL = List.of(
            new Fix(FETCH_JOIN, "org.hibernate.collection.", "org.hibernate.proxy.", "org.hibernate.bytecode.enhance."),
            new Fix(JPA_BATCH, "org.hibernate.action.", "org.hibernate.resource.transaction."),
            new Fix(SEQUENCE, "org.hibernate.id."),
            new Fix(JPA_QUERY, "org.hibernate."),
            new Fix(JDBC_BATCH, "Statement.executeUpdate(", "Statement.executeLargeUpdate("),
            new Fix(FETCH_SIZE, "ResultSet.next(", "ResultSetImpl.next("),
            new Fix(SQL, "Statement.execute(", "Statement.executeQuery(", ".r2dbc.", ".jasync.", "io.vertx.sqlclient."),
            new Fix(SPRING_REDIS, "org.springframework.data.redis."),
            new Fix(LETTUCE, "io.lettuce."),
            new Fix(JEDIS, "redis.clients.jedis."),
            new Fix(REDISSON, "org.redisson."),
            new Fix(REDIS, "io.vertx.redis."),
            new Fix(MONGO, "com.mongodb."),
            new Fix(KAFKA_SEND, "org.apache.kafka.clients.producer.", "KafkaProducer."),
            new Fix(KAFKA_COMMIT, "KafkaConsumer.commitSync("),
            new Fix(
                    REMOTE_CALL,
                    ".http.",
                    ".http2.",
                    ".hc.",
                    "okhttp3.",
                    "asynchttpclient.",
                    ".web.",
                    "io.grpc.",
                    ".armeria."));

    private RoundTripFixes() {}

    /** The fix for a line that asks in a loop, in its library's terms if those are known. */
    public static String forLoopAt(Site site) {
        return of(site).orElse(GENERAL);
    }

    /** Empty for a bare socket, and for a library that is not known here. */
    static Optional<String> of(Site site) {
        return ALL.stream()
                .filter(fix -> calls(site, fix.marks))
                .map(fix -> fix.text)
                .findFirst();
    }

    /** Whether the line is a consumer asking for its next messages, which come in bulk already. */
    static boolean waitsForWork(Site site) {
        return calls(site, List.of("KafkaConsumer.poll("));
    }

    /** Whether the library decides when to write, so that the application has no stream to buffer or flush. */
    static boolean framesItsOwnMessages(Site site) {
        return of(site).filter(fix -> !fix.equals(REMOTE_CALL)).isPresent() || waitsForWork(site);
    }

    private static boolean calls(Site site, List<String> marks) {
        return Calls.passesThrough(site, frame -> marks.stream().anyMatch(frame::contains));
    }

    private static final class Fix {
        final String text;

        /** Parts of the frames that tell of the library. */
        final List<String> marks;

        Fix(String text, String... marks) {
            this.text = text;
            this.marks = List.of(marks);
        }
    }
}
