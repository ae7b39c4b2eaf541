package dev.systally.tests.otlp;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.CookieHandler;
import java.net.CookieManager;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.SocketAddress;
import java.net.URI;
import java.security.GeneralSecurityException;
import java.util.List;
import java.util.Map;
import javax.net.ssl.SSLContext;

/**
 * Has a proxy selector and a cookie handler that say when they are asked, and writes a file. Given an argument, it waits
 * for the end of its input, and then says whether its default TLS context still follows its properties.
 */
public final class Particular {
    static final int WRITES = 70;

    private Particular() {}

    public static void main(String[] args) throws IOException {
        ProxySelector.setDefault(new ProxySelector() {
            @Override
            public List<Proxy> select(URI uri) {
                System.out.println("asked for a proxy");
                return List.of(Proxy.NO_PROXY);
            }

            @Override
            public void connectFailed(URI uri, SocketAddress proxy, IOException e) {}
        });
        CookieHandler.setDefault(new CookieManager() {
            @Override
            public Map<String, List<String>> get(URI uri, Map<String, List<String>> headers) {
                System.out.println("asked for cookies");
                return Map.of();
            }
        });
        try (OutputStream out = new FileOutputStream("données.txt")) {
            for (int i = 0; i < WRITES; i++) {
                out.write(new byte[1 + i * i * i]);
            }
        }
        System.out.println("ready");
        if (args.length > 0) {
            System.in.readAllBytes();
            System.out.println(choosesItsKeys() ? "the default context is still mine" : "too late");
        }
    }

    private static boolean choosesItsKeys() {
        System.setProperty("javax.net.ssl.keyStore", "missing.p12");
        try {
            SSLContext.getDefault();
            return false;
        } catch (GeneralSecurityException looked) {
            return true;
        }
    }
}
