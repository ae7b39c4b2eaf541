package dev.systally.tests.findings;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.concurrent.Semaphore;

/** Wasteful ways with streams that the shop lacks. Each public method is a request. */
final class Habits {
    static final boolean FIXED = Boolean.getBoolean("fixed");
    private static final int SPINS = 300;
    private static final byte[] ROW = "17,kettle,1425,EUR\n".getBytes(UTF_8);

    /** Lets the peer answer a "wait". Counting spins, not time, makes a busy loop the same on any machine. */
    private final Semaphore answer = new Semaphore(0);

    private final ServerSocket listener = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
    private final Socket socket = new Socket(listener.getInetAddress(), listener.getLocalPort());
    private final SocketChannel channel = SocketChannel.open(listener.getLocalSocketAddress());
    private final ServerSocket otherListener = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
    private final Socket lingering = new Socket();
    private final Selector selector = Selector.open();
    private final OutputStream audit = new FileOutputStream("audit.txt", true);
    private int turn;

    Habits() throws IOException {
        socket.setTcpNoDelay(true);
        channel.configureBlocking(false).register(selector, SelectionKey.OP_READ);
        Files.write(Path.of("photo.raw"), new byte[1 << 20]);
        Files.write(Path.of("prices-0.csv"), new byte[2000]);
        Files.write(Path.of("prices-1.csv"), new byte[2000]);
        lingering.setSoLinger(true, 5);
        lingering.setTcpNoDelay(true);
        lingering.connect(otherListener.getLocalSocketAddress());
        for (ServerSocket server : List.of(listener, listener, otherListener)) {
            Socket client = server.accept();
            client.setTcpNoDelay(true);
            Thread peer = new Thread(() -> serve(client));
            peer.setDaemon(true);
            peer.start();
        }
    }

    public void writeRows() throws IOException {
        try (Writer out = Files.newBufferedWriter(Path.of("rows.csv"))) {
            for (int i = 0; i < 100; i++) {
                out.write("17,kettle,1425,EUR\n");
                if (!FIXED) {
                    out.flush(); // row
                }
            }
        }
    }

    public void readBytes() throws IOException {
        try (InputStream file = new FileInputStream("prices-" + turn++ % 2 + ".csv")) {
            InputStream in = FIXED ? new BufferedInputStream(file) : file;
            while (in.read() >= 0) {
                Thread.onSpinWait();
            }
        }
    }

    public void appendLine() throws IOException {
        if (FIXED) {
            audit.write(ROW);
        } else {
            try (OutputStream out = new FileOutputStream("audit.txt", true)) {
                out.write(ROW);
            }
        }
    }

    public void copyFile() throws IOException {
        try (FileChannel in = FileChannel.open(Path.of("photo.raw"));
                FileChannel out =
                        FileChannel.open(Path.of("copy.raw"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            if (FIXED) {
                for (long sent = 0, size = in.size(); sent < size; ) {
                    sent += in.transferTo(sent, size - sent, out);
                }
            } else {
                for (ByteBuffer piece = ByteBuffer.allocate(8192); in.read(piece.clear()) > 0; ) {
                    out.write(piece.flip());
                }
            }
        }
    }

    public void sendFields() throws IOException {
        OutputStream out = FIXED ? new BufferedOutputStream(socket.getOutputStream()) : socket.getOutputStream();
        for (int i = 0; i < 50; i++) {
            out.write("field,".getBytes(UTF_8));
        }
        out.write('\n');
        out.flush();
        socket.getInputStream().readNBytes(1);
    }

    /** Batching leaves such a socket alone. */
    public void sendLingering() throws IOException {
        int atOnce = FIXED ? 50 : 1;
        for (int i = 0; i < 50; i += atOnce) {
            lingering.getOutputStream().write("value,".repeat(atOnce).getBytes(UTF_8));
        }
        lingering.getOutputStream().write('\n');
        lingering.getInputStream().readNBytes(1);
    }

    public void askOneByOne() throws IOException {
        int atOnce = FIXED ? 40 : 1;
        for (int i = 0; i < 40; i += atOnce) {
            socket.getOutputStream().write("get\n".repeat(atOnce).getBytes(UTF_8));
            socket.getInputStream().readNBytes(atOnce);
        }
    }

    public void spinOnSelector() throws IOException {
        channel.write(UTF_8.encode("wait\n"));
        for (int i = 0; !FIXED && i < SPINS; i++) {
            selector.selectNow();
        }
        answer.release();
        while (channel.read(ByteBuffer.allocate(1)) == 0) {
            selector.select();
            selector.selectedKeys().clear();
        }
    }

    public void spinOnAvailable() throws IOException {
        socket.getOutputStream().write("wait\n".getBytes(UTF_8));
        for (int i = 0; !FIXED && i < SPINS && socket.getInputStream().available() == 0; i++) {
            Thread.onSpinWait();
        }
        answer.release();
        socket.getInputStream().readNBytes(1);
    }

    /** Answers each line with one byte. */
    private void serve(Socket client) {
        try (BufferedReader in = new BufferedReader(new InputStreamReader(client.getInputStream(), UTF_8))) {
            OutputStream out = new BufferedOutputStream(client.getOutputStream());
            for (String line = in.readLine(); line != null; line = in.readLine()) {
                if (line.equals("wait")) {
                    answer.acquireUninterruptibly();
                }
                out.write('!');
                if (!in.ready()) {
                    out.flush();
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
