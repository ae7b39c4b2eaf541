package dev.systally.probe.testing;

import dev.systally.config.Options;
import dev.systally.probe.Members;
import dev.systally.probe.Members.FieldReader;
import dev.systally.probe.Probe;
import dev.systally.runtime.hook.Advice;
import dev.systally.runtime.label.Targets;
import dev.systally.runtime.request.Errand;
import dev.systally.runtime.request.Request;
import dev.systally.runtime.request.ThreadState;
import dev.systally.weave.Point;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A database inside the JVM makes no round trip, but in a test it stands in for one that does. So there, and only there,
 * each statement or batch is an exchange.
 */
public final class EmbeddedSqlProbe extends Probe {
    private static final String[] STATEMENTS = {
        "org/h2/jdbc/JdbcStatement",
        "org/h2/jdbc/JdbcPreparedStatement",
        "org/hsqldb/jdbc/JDBCStatement",
        "org/hsqldb/jdbc/JDBCPreparedStatement",
        "org/apache/derby/impl/jdbc/EmbedStatement",
        "org/apache/derby/impl/jdbc/EmbedPreparedStatement",
        "org/sqlite/core/CorePreparedStatement",
        "org/sqlite/jdbc3/JDBC3Statement",
        "org/sqlite/jdbc3/JDBC3PreparedStatement"
    };
    private static final String[] METHODS = {
        "execute(", "executeQuery(", "executeUpdate(", "executeLargeUpdate(", "executeBatch(", "executeLargeBatch("
    };

    // H2 and HSQLDB use the same statements to talk to a server, where the socket shows the exchange.
    private static final FieldReader H2_SESSION = Members.fieldIfPresent("session");
    private static final FieldReader CONNECTION = Members.fieldIfPresent("connection");
    private static final FieldReader HSQLDB_SESSION = Members.fieldIfPresent("sessionProxy");

    /** Set while a statement runs, since one of these methods may call another. */
    private static final ThreadLocal<Boolean> INSIDE = new ThreadLocal<>();

    @Override
    protected void setUp(Options options) {
        List<Point> points = new ArrayList<>();
        for (String statement : STATEMENTS) {
            for (String method : METHODS) {
                points.add(Point.method(statement, method));
            }
        }
        tapIfPresent(new Execute(), points.toArray(new Point[0]));
    }

    private static boolean isRemote(@Nullable Object session) {
        String name = session == null ? "" : session.getClass().getName();
        return name.endsWith(".SessionRemote") || name.contains(".ClientConnection");
    }

    private static final class Execute extends Advice {
        @Override
        public @Nullable Object enter(
                @Nullable Object statement, @Nullable Object a, @Nullable Object b, @Nullable Object c)
                throws IllegalAccessException {
            ThreadState thread = ThreadState.current();
            Request request = thread.request();
            if (request == null
                    || !(request.mocked || request.watch != null)
                    || INSIDE.get() != null
                    || isRemote(H2_SESSION.of(statement))
                    || isRemote(HSQLDB_SESSION.of(CONNECTION.of(statement)))) {
                return null;
            }
            Errand.of(thread).count(Targets.peer("embedded:sql"));
            INSIDE.set(true);
            return PROCEED;
        }

        @Override
        public void exit(Object token, @Nullable Object self, @Nullable Object result, @Nullable Throwable thrown) {
            INSIDE.remove();
        }
    }
}
