package dev.systally.tests.servers;

import java.util.logging.Level;
import java.util.logging.Logger;
import org.apache.catalina.Context;
import org.apache.catalina.connector.Connector;
import org.apache.catalina.servlets.DefaultServlet;
import org.apache.catalina.startup.Tomcat;
import org.apache.coyote.http2.Http2Protocol;
import org.apache.tomcat.util.modeler.Registry;
import org.apache.tomcat.util.net.SSLHostConfig;
import org.apache.tomcat.util.net.SSLHostConfigCertificate;
import org.apache.tomcat.websocket.server.WsSci;

/** Runs the servlet application named by its argument on Tomcat. */
public final class TomcatServer {
    private TomcatServer() {}

    public static void main(String[] args) throws Exception {
        Logger.getLogger("").setLevel(Level.OFF);
        Registry.disableRegistry();
        Tomcat tomcat = new Tomcat();
        tomcat.setBaseDir(Work.folder().resolve("tomcat").toString());
        Connector plain = connector(tomcat);
        Connector tls = connector(tomcat);
        tls.setProperty("SSLEnabled", "true");
        tls.addSslHostConfig(certificate());

        Context context = tomcat.addContext(System.getProperty("work.context", ""), null);
        serveFiles(tomcat);
        context.addServletContainerInitializer(new WsSci(), null);
        context.addServletContainerInitializer(new Deployment.WebSockets(), null);
        context.addServletContainerInitializer(Deployment.initializer(args[0]), null);
        tomcat.start();
        Work.ready(plain.getLocalPort(), tls.getLocalPort());
        tomcat.getServer().await();
    }

    /** A second application, whose large files Tomcat sends with sendfile. */
    private static void serveFiles(Tomcat tomcat) {
        Context files = tomcat.addContext("/static", Work.folder().toString());
        Tomcat.addServlet(files, "files", new DefaultServlet());
        files.addServletMappingDecoded("/", "files");
    }

    private static Connector connector(Tomcat tomcat) {
        Connector connector = new Connector();
        connector.setPort(0);
        connector.setProperty("address", Work.HOST);
        connector.setProperty("maxKeepAliveRequests", "-1");
        connector.addUpgradeProtocol(new Http2Protocol());
        tomcat.getService().addConnector(connector);
        return connector;
    }

    private static SSLHostConfig certificate() {
        SSLHostConfig host = new SSLHostConfig();
        SSLHostConfigCertificate certificate = new SSLHostConfigCertificate(host, SSLHostConfigCertificate.Type.EC);
        certificate.setCertificateKeystoreFile(Work.keyStore().toString());
        certificate.setCertificateKeystorePassword(Work.PASSWORD);
        host.addCertificate(certificate);
        return host;
    }
}
