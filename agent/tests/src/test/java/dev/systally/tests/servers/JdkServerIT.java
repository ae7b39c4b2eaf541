package dev.systally.tests.servers;

import dev.systally.tests.fixture.Jdk;
import dev.systally.tests.fixture.Jvm;
import dev.systally.tests.fixture.Project;
import java.io.IOException;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Nested;

/** The JDK's own server, which has no templates and so needs the {@code routes} option. */
class JdkServerIT {
    abstract static class On extends ServerContract {
        private final Jdk jdk;

        On(Jdk jdk) {
            super("jdk", "/{name}", Feature.WEBSOCKET, Feature.HTTP2);
            this.jdk = jdk;
        }

        @Override
        Jvm command() throws IOException {
            boolean oldestOrNewest = jdk == Jdk.JDK11 || jdk == Jdk.JDK25;
            Assumptions.assumeTrue(oldestOrNewest || Project.longForm(), jdk + " runs with -Dsystally.long=true");
            return Stack.named("jdk").command().on(jdk).agent(options());
        }

        @Override
        String options() {
            return ROUTES;
        }
    }

    @Nested
    class Jdk11 extends On {
        Jdk11() {
            super(Jdk.JDK11);
        }
    }

    @Nested
    class Jdk17 extends On {
        Jdk17() {
            super(Jdk.JDK17);
        }
    }

    @Nested
    class Jdk21 extends On {
        Jdk21() {
            super(Jdk.JDK21);
        }
    }

    @Nested
    class Jdk25 extends On {
        Jdk25() {
            super(Jdk.JDK25);
        }
    }
}
