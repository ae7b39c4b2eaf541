package dev.systally.tests.servers;

import jakarta.servlet.ServletContainerInitializer;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletRegistration;
import java.util.Set;
import org.jboss.resteasy.plugins.server.servlet.HttpServlet30Dispatcher;

/** {@link Resources} under RESTEasy. */
public final class Resteasy implements ServletContainerInitializer {
    @Override
    public void onStartup(Set<Class<?>> classes, ServletContext context) {
        String mapping = System.getProperty("work.mapping", "/*");
        ServletRegistration.Dynamic servlet = context.addServlet("resteasy", HttpServlet30Dispatcher.class);
        servlet.setInitParameter("jakarta.ws.rs.Application", Resources.class.getName());
        servlet.setInitParameter("resteasy.servlet.mapping.prefix", mapping.replace("/*", ""));
        servlet.setAsyncSupported(true);
        servlet.setLoadOnStartup(1);
        servlet.addMapping(mapping);
    }
}
