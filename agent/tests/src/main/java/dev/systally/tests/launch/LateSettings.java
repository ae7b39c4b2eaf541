package dev.systally.tests.launch;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.StandardProtocolFamily;
import java.nio.channels.DatagramChannel;
import java.nio.charset.StandardCharsets;

/**
 * Sets in main, after a pause of the given milliseconds, properties that the JDK reads only once, and prints whether
 * they took effect. First it lists the {@link PropertyReads}.
 */
public final class LateSettings {
    private LateSettings() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        System.out.println("read: ".concat(String.join(" ", PropertyReads.READ.toArray(new String[0]))));
        Thread.sleep(Long.parseLong(args[0]));
        try (OutputStream out = new FileOutputStream("hosts")) {
            out.write("127.0.0.7 localhost\n".getBytes(StandardCharsets.US_ASCII));
        }
        System.setProperty("jdk.net.hosts.file", "hosts");
        System.setProperty("java.net.preferIPv4Stack", "true");
        System.out.println(InetAddress.getAllByName("localhost")[0].getHostAddress());
        try {
            DatagramChannel.open(StandardProtocolFamily.INET6).close();
            System.out.println("IPv6 is on");
        } catch (UnsupportedOperationException e) {
            System.out.println("IPv4 only");
        }
        Greeter.awaitEndOfInput();
    }
}
