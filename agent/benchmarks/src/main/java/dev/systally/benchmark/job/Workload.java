package dev.systally.benchmark.job;

import java.util.EnumSet;
import java.util.Set;

/** The jobs, by name. */
public enum Workload {
    IMAGE_WRITE("ImageIO writes PNG, JPEG, GIF, BMP and TIFF"),
    IMAGE_READ("ImageIO reads them"),
    MAVEN_JAR("Maven 3.8's archiver builds a jar"),
    ZIP_READ("`ZipFile` reads every entry"),
    SEVEN_ZIP("Commons Compress packs and unpacks 7z"),
    PDF("PDFBox writes and reads a document"),
    LOG4J("Log4j logs to a file"),
    JGIT("JGit clones a repository"),
    SAXON("Saxon transforms a document"),
    LUCENE("Lucene indexes and searches"),
    H2("H2 inserts and queries"),
    SQLITE("SQLite inserts and queries"),
    LARGE_READS("Reads of 8 KiB, in order"),
    RANDOM_READS("Positional reads of 128 bytes, all over 64 MiB"),
    TWO_STREAMS("Reads of 16 bytes from two files in turn"),
    BUSY_SERVER("Reads of 16 bytes, with a socket's between them");

    private final String label;

    Workload(String label) {
        this.label = label;
    }

    /** Other people's software. */
    public static Set<Workload> corpus() {
        return EnumSet.range(IMAGE_WRITE, SQLITE);
    }

    /** Reads that no window can serve. */
    public static Set<Workload> hopeless() {
        return EnumSet.range(LARGE_READS, BUSY_SERVER);
    }

    public String label() {
        return label;
    }

    Job newJob() {
        return switch (this) {
            case IMAGE_WRITE -> new Images.Writing();
            case IMAGE_READ -> new Images.Reading();
            case MAVEN_JAR -> new Archives.MavenJar();
            case ZIP_READ -> new Archives.ZipEntries();
            case SEVEN_ZIP -> new Archives.SevenZip();
            case PDF -> new Documents.Pdf();
            case LOG4J -> new Logging();
            case JGIT -> new Repository();
            case SAXON -> new Documents.Xslt();
            case LUCENE -> new Stores.Lucene();
            case H2 -> new Stores.Sql("jdbc:h2:");
            case SQLITE -> new Stores.Sql("jdbc:sqlite:");
            case LARGE_READS -> new HopelessReads.Large();
            case RANDOM_READS -> new HopelessReads.Scattered();
            case TWO_STREAMS -> new HopelessReads.TwoStreams();
            case BUSY_SERVER -> new HopelessReads.BesideASocket();
        };
    }
}
