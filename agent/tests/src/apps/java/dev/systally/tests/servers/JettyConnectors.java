package dev.systally.tests.servers;

import org.eclipse.jetty.http2.server.HTTP2CServerConnectionFactory;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.SecureRequestCustomizer;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.ssl.SslContextFactory;

/** The plain and the TLS connector of every application on Jetty. */
final class JettyConnectors {
    private JettyConnectors() {}

    static void serve(Handler handler) throws Exception {
        Server server = new Server();
        ServerConnector plain = plain(server);
        ServerConnector tls = tls(server);
        server.addConnector(plain);
        server.addConnector(tls);
        server.setHandler(handler);
        server.start();
        Work.ready(plain.getLocalPort(), tls.getLocalPort());
    }

    static ServerConnector plain(Server server) {
        HttpConfiguration http = new HttpConfiguration();
        ServerConnector connector =
                new ServerConnector(server, new HttpConnectionFactory(http), new HTTP2CServerConnectionFactory(http));
        connector.setHost(Work.HOST);
        return connector;
    }

    static ServerConnector tls(Server server) {
        SslContextFactory.Server keys = new SslContextFactory.Server();
        keys.setKeyStorePath(Work.keyStore().toString());
        keys.setKeyStorePassword(Work.PASSWORD);
        HttpConfiguration https = new HttpConfiguration();
        https.addCustomizer(new SecureRequestCustomizer(false));
        ServerConnector connector = new ServerConnector(server, keys, new HttpConnectionFactory(https));
        connector.setHost(Work.HOST);
        return connector;
    }
}
