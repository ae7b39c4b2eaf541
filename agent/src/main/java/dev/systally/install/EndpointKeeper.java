package dev.systally.install;

import dev.systally.collector.export.http.Endpoint;
import dev.systally.collector.export.http.Handler;
import dev.systally.config.Options;
import java.io.IOException;
import java.net.BindException;
import java.net.UnknownHostException;
import org.jspecify.annotations.Nullable;

/** Keeps the endpoint where the {@code host} and {@code port} options say. */
final class EndpointKeeper {
    private final Handler handler;
    private volatile @Nullable Endpoint endpoint;
    private String host = "";

    EndpointKeeper(Handler handler) {
        this.handler = handler;
    }

    /** Returns false, having said why, if it cannot serve there. It then stays where it was. */
    boolean moveTo(String newHost, int newPort) {
        Endpoint old = endpoint;
        if (old != null && newHost.equals(host) && (newPort == 0 || newPort == old.port())) {
            return true;
        }
        // Closed first, because another address may overlap this one on the same port.
        close();
        if (newPort == Options.PORT_OFF
                || open(newHost, newPort, old == null ? "are not served" : "stay as they were")) {
            return true;
        }
        if (old != null) {
            open(host, old.port(), "are no longer served");
        }
        return false;
    }

    private boolean open(String newHost, int port, String otherwise) {
        String outcome = ", so metrics " + otherwise + ". ";
        try {
            endpoint = Endpoint.open(newHost, port, handler, new AgentThreads("http"));
            host = newHost;
            return true;
        } catch (UnknownHostException e) {
            handler.warn("host=" + newHost + " is not a known name" + outcome + "Use an address such as 127.0.0.1.");
        } catch (IOException | RuntimeException | LinkageError e) {
            if (e instanceof BindException && String.valueOf(e.getMessage()).contains("in use")) {
                handler.warn("port " + port + " is in use" + outcome + "Set port=0 to pick a free one.");
            } else {
                handler.warn("host=" + newHost + ",port=" + port + " cannot be bound (" + e.getMessage() + ")" + outcome
                        + "Use an address of this machine, and a free port above 1023.");
            }
        }
        return false;
    }

    /** Empty while nothing is served. */
    String url() {
        return endpoint == null ? "" : endpoint.url();
    }

    void close() {
        if (endpoint != null) {
            endpoint.close();
            endpoint = null;
        }
    }

    /** At {@link Runtime#halt}, which runs no shutdown hook. */
    void halting() {
        Endpoint open = endpoint;
        if (open != null) {
            open.dismiss();
        }
    }
}
