package dev.systally.tests.servers;

import jakarta.servlet.ServletContainerInitializer;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletContextEvent;
import jakarta.servlet.ServletContextListener;
import jakarta.servlet.ServletException;
import jakarta.websocket.DeploymentException;
import jakarta.websocket.OnMessage;
import jakarta.websocket.server.ServerContainer;
import jakarta.websocket.server.ServerEndpoint;
import java.util.Set;

/** Lets any servlet container run any of the servlet applications, with a WebSocket beside it. */
public final class Deployment {
    private Deployment() {}

    public static Class<? extends ServletContainerInitializer> application(String className)
            throws ClassNotFoundException {
        return Class.forName(className).asSubclass(ServletContainerInitializer.class);
    }

    public static ServletContainerInitializer initializer(String className) throws ReflectiveOperationException {
        return application(className).getConstructor().newInstance();
    }

    /** Adds the WebSocket once the container's support for it has started. */
    public static final class WebSockets implements ServletContainerInitializer, ServletContextListener {
        @Override
        public void onStartup(Set<Class<?>> classes, ServletContext context) throws ServletException {
            context.addListener(this);
        }

        @Override
        public void contextInitialized(ServletContextEvent event) {
            Object container = event.getServletContext().getAttribute(ServerContainer.class.getName());
            try {
                ((ServerContainer) container).addEndpoint(Chat.class);
            } catch (DeploymentException e) {
                throw new IllegalStateException(e);
            }
        }
    }

    @ServerEndpoint("/chat")
    public static final class Chat {
        @OnMessage
        public String onMessage(String message) {
            return Work.chat(message);
        }
    }
}
