package dev.systally.tests.servers;

import jakarta.servlet.ServletContainerInitializer;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletRegistration;
import java.util.Set;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.glassfish.jersey.server.ResourceConfig;
import org.glassfish.jersey.server.ServerProperties;
import org.glassfish.jersey.servlet.ServletContainer;

/** {@link Resources} under Jersey. */
public final class Jersey implements ServletContainerInitializer {
    @Override
    public void onStartup(Set<Class<?>> classes, ServletContext context) {
        Logger.getLogger("").setLevel(Level.OFF);
        ResourceConfig config =
                ResourceConfig.forApplication(new Resources()).property(ServerProperties.WADL_FEATURE_DISABLE, true);
        ServletRegistration.Dynamic servlet = context.addServlet("jersey", new ServletContainer(config));
        servlet.setAsyncSupported(true);
        servlet.setLoadOnStartup(1);
        servlet.addMapping(System.getProperty("work.mapping", "/*"));
    }
}
