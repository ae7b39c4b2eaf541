package dev.systally.tests.soak;

import java.io.IOException;
import java.lang.ref.WeakReference;
import org.apache.catalina.Context;
import org.apache.catalina.LifecycleException;
import org.apache.catalina.startup.Tomcat;

/**
 * Deploys the web application in the given folder, undeploys it after a line of input, and says when its class loader
 * has been collected. Tomcat and its threads live on until the input ends.
 */
public final class Undeploy {
    private static final int MOST_COLLECTIONS = 100;

    private Undeploy() {}

    public static void main(String[] args) throws IOException, LifecycleException, InterruptedException {
        Tomcat tomcat = Server.create();
        WeakReference<ClassLoader> loader = serveUntilTold(tomcat, args[0]);
        for (int i = 0; i < MOST_COLLECTIONS && loader.get() != null; i++) {
            System.gc();
            Thread.sleep(50);
        }
        System.out.println("The class loader is " + (loader.get() == null ? "collected" : "still held"));
        System.in.readAllBytes();
        tomcat.stop();
    }

    private static WeakReference<ClassLoader> serveUntilTold(Tomcat tomcat, String folder)
            throws IOException, LifecycleException {
        Context application = tomcat.addContext("/guestbook", folder);
        Tomcat.addServlet(application, "guestbook", Undeploy.class.getPackageName() + ".Guestbook");
        application.addServletMappingDecoded("/sign", "guestbook");
        Server.start(tomcat);
        WeakReference<ClassLoader> loader =
                new WeakReference<>(application.getLoader().getClassLoader());
        System.in.read();
        tomcat.getHost().removeChild(application);
        return loader;
    }
}
