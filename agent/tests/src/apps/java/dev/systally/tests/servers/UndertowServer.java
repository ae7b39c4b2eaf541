package dev.systally.tests.servers;

import io.undertow.Handlers;
import io.undertow.servlet.api.DeploymentInfo;
import io.undertow.servlet.api.DeploymentManager;
import io.undertow.servlet.api.ServletContainerInitializerInfo;
import io.undertow.websockets.jsr.WebSocketDeploymentInfo;
import java.util.Set;
import java.util.logging.Level;
import java.util.logging.Logger;

/** Runs the servlet application named by its argument on Undertow. */
public final class UndertowServer {
    private UndertowServer() {}

    public static void main(String[] args) throws Exception {
        Logger.getLogger("").setLevel(Level.OFF);
        String contextPath = System.getProperty("work.context", "/");
        DeploymentInfo info = new DeploymentInfo()
                .setDeploymentName("work")
                .setClassLoader(UndertowServer.class.getClassLoader())
                .setContextPath(contextPath)
                .addServletContextAttribute(
                        WebSocketDeploymentInfo.ATTRIBUTE_NAME,
                        new WebSocketDeploymentInfo().addEndpoint(Deployment.Chat.class))
                .addServletContainerInitializer(
                        new ServletContainerInitializerInfo(Deployment.application(args[0]), Set.of()));
        DeploymentManager deployment =
                io.undertow.servlet.Servlets.defaultContainer().addDeployment(info);
        deployment.deploy();
        UndertowHandlers.serve(Handlers.path().addPrefixPath(contextPath, deployment.start()));
    }
}
