package dev.systally.collector.finding;

import dev.systally.collector.model.Site;
import java.util.List;

/**
 * Databases, brokers and their like. They hand each commit to the kernel on purpose and place their pages with care, so
 * advice about buffers and seeks would be wrong, and is not their user's to take.
 */
final class StorageEngines {
    private static final List<String> PACKAGES = List.of(
            "com.arjuna.",
            "com.atomikos.",
            "com.orientechnologies.",
            "com.sleepycat.",
            "jetbrains.exodus.",
            "kafka.log.",
            "org.apache.activemq.",
            "org.apache.bookkeeper.",
            "org.apache.cassandra.",
            "org.apache.derby.",
            "org.apache.kafka.common.record.",
            "org.apache.kafka.storage.",
            "org.apache.lucene.",
            "org.apache.ratis.",
            "org.apache.zookeeper.server.",
            "org.elasticsearch.index.translog.",
            "org.h2.",
            "org.hsqldb.",
            "org.mapdb.",
            "org.neo4j.",
            "org.opensearch.index.translog.");

    private StorageEngines() {}

    /** Whether one of them made most of these calls. A callback of the application's does not count. */
    static boolean made(Calls calls) {
        return calls.from(StorageEngines::isBelow) * 2 > calls.count();
    }

    private static boolean isBelow(Site site) {
        return Calls.passesThrough(site, frame -> PACKAGES.stream().anyMatch(frame::startsWith));
    }
}
