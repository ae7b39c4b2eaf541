package dev.systally.tests.files;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.StringField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.Term;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FSDirectory;

/** Commits records to H2 and Lucene until it is killed, and puts on the board how many each has promised to keep. */
public final class Stores {
    static final int H2 = Board.FREE;
    static final int LUCENE = Board.FREE + 1;

    private static final int MOST_RECORDS = 1_000_000;
    private static final int RECORDS_PER_COMMIT = 50;

    private Stores() {}

    public static void main(String[] arguments) throws IOException, SQLException {
        Path folder = Path.of(arguments[0]);
        Board board = new Board(folder);
        try (Connection database = connect(folder);
                Statement setUp = database.createStatement();
                IndexWriter index =
                        new IndexWriter(FSDirectory.open(folder.resolve("index")), new IndexWriterConfig())) {
            setUp.execute("create table records (id int primary key, body varchar)");
            try (PreparedStatement insert = database.prepareStatement("insert into records values (?, ?)")) {
                for (int id = 0; id < MOST_RECORDS; id++) {
                    insert.setInt(1, id);
                    insert.setString(2, "record " + id);
                    insert.execute();
                    board.set(H2, id + 1L);
                    index.addDocument(List.of(new StringField("id", Integer.toString(id), Field.Store.YES)));
                    if ((id + 1) % RECORDS_PER_COMMIT == 0) {
                        index.commit();
                        board.set(LUCENE, id + 1L);
                    }
                }
            }
        }
    }

    /** Without the setting, H2 itself holds commits back for half a second. */
    private static Connection connect(Path folder) throws SQLException {
        return DriverManager.getConnection("jdbc:h2:" + folder.resolve("database") + ";WRITE_DELAY=0");
    }

    /** How many records H2 has, from the first on with none missing. */
    static int inH2(Path folder) throws SQLException {
        try (Connection database = connect(folder);
                Statement query = database.createStatement();
                ResultSet rows = query.executeQuery("select body from records order by id")) {
            int count = 0;
            while (rows.next() && rows.getString(1).equals("record " + count)) {
                count++;
            }
            return count;
        }
    }

    static int inLucene(Path folder) throws IOException {
        try (Directory directory = FSDirectory.open(folder.resolve("index"));
                DirectoryReader reader = DirectoryReader.open(directory)) {
            for (var segment : reader.leaves()) {
                segment.reader().checkIntegrity();
            }
            int count = 0;
            while (reader.docFreq(new Term("id", Integer.toString(count))) == 1) {
                count++;
            }
            return count;
        }
    }
}
