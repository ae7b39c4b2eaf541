package dev.systally.benchmark.job;

import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FSDirectory;

/** Engines that buffer, sync and lock for themselves, which batching must leave alone. */
final class Stores {
    private static final int RECORDS = 3000;

    private Stores() {}

    static final class Lucene implements Job {
        @Override
        public long run(Folders folders) throws IOException {
            try (Directory index = FSDirectory.open(folders.scratch())) {
                try (IndexWriter writer = new IndexWriter(index, new IndexWriterConfig())) {
                    for (int i = 0; i < RECORDS; i++) {
                        writer.addDocument(List.of(new TextField("text", Words.of(i, 40), Field.Store.YES)));
                    }
                }
                long sum = 0;
                try (DirectoryReader reader = DirectoryReader.open(index)) {
                    IndexSearcher searcher = new IndexSearcher(reader);
                    for (int i = 0; i < 100; i++) {
                        sum += searcher.count(
                                new TermQuery(new Term("text", Words.of(i, 1).strip())));
                    }
                }
                return sum;
            }
        }
    }

    record Sql(String scheme) implements Job {
        @Override
        public long run(Folders folders) throws SQLException {
            try (Connection database = DriverManager.getConnection(
                            scheme + folders.scratch().resolve("pages"));
                    Statement statement = database.createStatement()) {
                statement.execute("create table page (id int primary key, words varchar(1000))");
                database.setAutoCommit(false);
                try (PreparedStatement insert = database.prepareStatement("insert into page values (?, ?)")) {
                    for (int i = 1; i <= RECORDS; i++) {
                        insert.setInt(1, i);
                        insert.setString(2, Words.of(i, 40));
                        insert.execute();
                        if (i % 300 == 0) {
                            database.commit();
                        }
                    }
                }
                long sum = 0;
                try (ResultSet rows = statement.executeQuery("select words from page order by id")) {
                    while (rows.next()) {
                        sum = 31 * sum + rows.getString(1).hashCode();
                    }
                }
                return sum;
            }
        }
    }
}
