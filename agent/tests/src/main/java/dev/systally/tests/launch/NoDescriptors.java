package dev.systally.tests.launch;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.ServerSocketChannel;
import java.util.ArrayList;
import java.util.List;

/** Leaves one descriptor free for longer than the endpoint usually waits, and only then makes its first socket. */
public final class NoDescriptors {
    private NoDescriptors() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        List<InputStream> open = new ArrayList<>();
        try {
            while (true) {
                open.add(new FileInputStream("/dev/null"));
            }
        } catch (IOException none) {
            open.get(0).close();
        }
        Thread.sleep(1200);
        for (InputStream in : open) {
            in.close();
        }
        ServerSocketChannel.open().close();
        Greeter.awaitEndOfInput();
    }
}
