package dev.systally.tests.sockets.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;

/** The JDBC driver against the PostgreSQL on a loopback port. Usage: {@code PostgresClient PORT}. */
public final class PostgresClient {
    private PostgresClient() {}

    public static void main(String[] args) throws SQLException {
        String url = "jdbc:postgresql://127.0.0.1:" + args[0] + "/postgres?user=systally&sslmode=disable";
        try (Connection connection = DriverManager.getConnection(url);
                Statement statement = connection.createStatement()) {
            statement.execute("create temporary table readings (id int primary key, value text)");
            insert(connection);
            copy(connection);
            try {
                statement.execute("insert into readings values (1, 'again')");
            } catch (SQLException e) {
                System.out.println("duplicate: " + e.getSQLState());
            }
            List<String> rows = new ArrayList<>();
            try (ResultSet result = statement.executeQuery("select id, value from readings order by id")) {
                while (result.next()) {
                    rows.add(result.getInt(1) + "=" + result.getString(2));
                }
            }
            Digest.print("rows", rows);
        }
    }

    private static void insert(Connection connection) throws SQLException {
        try (PreparedStatement insert = connection.prepareStatement("insert into readings values (?, ?)")) {
            for (int id = 0; id < 2000; id++) {
                insert.setInt(1, id);
                insert.setString(2, ("v" + id).repeat(id % 500 == 0 ? 10_000 : 1));
                if (id < 200) {
                    insert.executeUpdate();
                } else {
                    insert.addBatch();
                }
            }
            System.out.println("batch: " + insert.executeBatch().length);
        }
    }

    private static void copy(Connection connection) throws SQLException {
        CopyIn copy = connection.unwrap(PGConnection.class).getCopyAPI().copyIn("copy readings from stdin");
        for (int id = 2000; id < 5000; id++) {
            byte[] row = (id + "\tcopied " + id + "\n").getBytes(UTF_8);
            copy.writeToCopy(row, 0, row.length);
            copy.flushCopy();
        }
        System.out.println("copy: " + copy.endCopy());
    }
}
