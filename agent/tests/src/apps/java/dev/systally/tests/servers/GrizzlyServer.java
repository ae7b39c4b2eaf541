package dev.systally.tests.servers;

import java.net.URI;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.glassfish.grizzly.http.server.HttpServer;
import org.glassfish.grizzly.http.server.NetworkListener;
import org.glassfish.grizzly.ssl.SSLEngineConfigurator;
import org.glassfish.jersey.grizzly2.httpserver.GrizzlyHttpServerFactory;
import org.glassfish.jersey.server.ResourceConfig;
import org.glassfish.jersey.server.ServerProperties;

/** {@link Resources} under Jersey on Grizzly, with no servlet. */
public final class GrizzlyServer {
    private GrizzlyServer() {}

    public static void main(String[] args) throws Exception {
        Logger.getLogger("").setLevel(Level.OFF);
        ResourceConfig config =
                ResourceConfig.forApplication(new Resources()).property(ServerProperties.WADL_FEATURE_DISABLE, true);
        HttpServer server =
                GrizzlyHttpServerFactory.createHttpServer(URI.create("http://" + Work.HOST + ":0/"), config, false);
        NetworkListener plain = server.getListeners().iterator().next();
        NetworkListener tls = new NetworkListener("tls", Work.HOST, 0);
        tls.setSecure(true);
        tls.setSSLEngineConfig(new SSLEngineConfigurator(Work.tls(), false, false, false));
        server.addListener(tls);
        server.start();
        Work.ready(plain.getPort(), tls.getPort());
        Thread.currentThread().join();
    }
}
