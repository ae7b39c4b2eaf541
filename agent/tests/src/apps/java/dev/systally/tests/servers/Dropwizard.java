package dev.systally.tests.servers;

import io.dropwizard.core.Application;
import io.dropwizard.core.Configuration;
import io.dropwizard.core.setup.Environment;
import java.nio.file.Files;
import java.nio.file.Path;
import org.eclipse.jetty.server.Connector;
import org.eclipse.jetty.server.NetworkConnector;

/** {@link Resources} in a Dropwizard application. */
public final class Dropwizard extends Application<Configuration> {
    private static final String CONFIGURATION = """
            logging: {level: "OFF"}
            server:
              requestLog: {appenders: []}
              adminConnectors: [{type: http, port: 0, bindHost: %1$s}]
              applicationConnectors:
                - {type: http, port: 0, bindHost: %1$s}
                - {type: https, port: 0, bindHost: %1$s, keyStorePath: %2$s, keyStorePassword: %3$s}
            """;

    public static void main(String[] args) throws Exception {
        Path file = Work.folder().resolve("dropwizard.yml");
        Files.writeString(file, CONFIGURATION.formatted(Work.HOST, Work.keyStore(), Work.PASSWORD));
        new Dropwizard().run("server", file.toString());
    }

    @Override
    public void run(Configuration configuration, Environment environment) {
        new Resources().getClasses().forEach(environment.jersey()::register);
        environment.lifecycle().addServerLifecycleListener(server -> {
            Connector[] connectors = server.getConnectors();
            Work.ready(port(connectors[0]), port(connectors[1]));
        });
    }

    private static int port(Connector connector) {
        return ((NetworkConnector) connector).getLocalPort();
    }
}
