package dev.systally.tests.servers;

import dev.systally.tests.fixture.Jdk;
import dev.systally.tests.fixture.Program;
import dev.systally.tests.fixture.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** A certificate for 127.0.0.1, made anew for each build, and a client that trusts it alone. */
final class Tls {
    private static final String PASSWORD = "password";

    private Tls() {}

    static synchronized Path keyStore() {
        Path file = Project.target().resolve("server.p12");
        if (!Files.exists(file)) {
            String line = "-genkeypair -alias server -keyalg EC -dname CN=localhost -ext san=ip:127.0.0.1,dns:localhost"
                    + " -validity 3650 -storetype PKCS12 -storepass " + PASSWORD + " -keystore " + file.getFileName();
            Program.of(Jdk.CURRENT.tool("keytool"), (Object[]) line.split(" "))
                    .directory(file.getParent())
                    .run()
                    .succeeded();
        }
        return file;
    }

    static SSLContext client() throws IOException, GeneralSecurityException {
        TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        trust.init(KeyStore.getInstance(keyStore().toFile(), PASSWORD.toCharArray()));
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(null, trust.getTrustManagers(), null);
        return context;
    }
}
