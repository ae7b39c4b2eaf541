package dev.systally.benchmark.job;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.commons.compress.archivers.sevenz.SevenZArchiveEntry;
import org.apache.commons.compress.archivers.sevenz.SevenZFile;
import org.apache.commons.compress.archivers.sevenz.SevenZMethod;
import org.apache.commons.compress.archivers.sevenz.SevenZOutputFile;
import org.codehaus.plexus.archiver.jar.JarArchiver;
import org.codehaus.plexus.logging.console.ConsoleLogger;

/** Archives of 500 small files. */
final class Archives {
    private static final int FILES = 500;

    private Archives() {}

    /** As the jar plugin that Maven 3.8 chooses does it. Later ones buffer for themselves. */
    private static void jar(Path tree, Path jar) throws IOException {
        JarArchiver archiver = new JarArchiver();
        archiver.enableLogging(new ConsoleLogger(ConsoleLogger.LEVEL_DISABLED, "jar"));
        archiver.setDestFile(jar.toFile());
        archiver.addDirectory(tree.toFile());
        archiver.createArchive();
    }

    private static long readEntries(Path archive) throws IOException {
        long sum = 0;
        try (ZipFile zip = new ZipFile(archive.toFile())) {
            for (ZipEntry entry : Collections.list(zip.entries())) {
                try (InputStream in = zip.getInputStream(entry)) {
                    sum += entry.getName().hashCode() + entry.getCrc() + Arrays.hashCode(in.readAllBytes());
                }
            }
        }
        return sum;
    }

    static final class MavenJar implements Job {
        @Override
        public void prepare(Folders folders) throws IOException {
            Words.tree(folders.input(), FILES);
        }

        @Override
        public long run(Folders folders) throws IOException {
            jar(folders.input(), folders.scratch().resolve("pages.jar"));
            return 0;
        }

        @Override
        public long inspect(Folders folders) throws IOException {
            return readEntries(folders.scratch().resolve("pages.jar"));
        }
    }

    static final class ZipEntries implements Job {
        @Override
        public void prepare(Folders folders) throws IOException {
            Words.tree(folders.scratch(), FILES);
            jar(folders.scratch(), folders.input().resolve("pages.zip"));
        }

        @Override
        public long run(Folders folders) throws IOException {
            return readEntries(folders.input().resolve("pages.zip"));
        }
    }

    static final class SevenZip implements Job {
        @Override
        public long run(Folders folders) throws IOException {
            Path archive = folders.output().resolve("pages.7z");
            try (SevenZOutputFile out = new SevenZOutputFile(archive.toFile())) {
                out.setContentCompression(SevenZMethod.DEFLATE);
                for (int i = 0; i < FILES; i++) {
                    SevenZArchiveEntry entry = new SevenZArchiveEntry();
                    entry.setName("page" + i);
                    out.putArchiveEntry(entry);
                    out.write(Words.of(i, 300).getBytes(US_ASCII));
                    out.closeArchiveEntry();
                }
            }
            long sum = Files.size(archive);
            try (SevenZFile in = SevenZFile.builder().setPath(archive).get()) {
                for (SevenZArchiveEntry entry : in.getEntries()) {
                    sum += Arrays.hashCode(in.getInputStream(entry).readAllBytes());
                }
            }
            return sum;
        }
    }
}
