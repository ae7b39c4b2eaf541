package dev.systally.benchmark.job;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;

/** Reads that no window can serve, with no other work beside them, so that any cost of trying shows in full. */
abstract class HopelessReads implements Job {
    private static final int FILE_BYTES = 64 << 20;
    private static final int READS = 10_000;

    @Override
    public void prepare(Folders folders) throws IOException {
        byte[] content = new byte[FILE_BYTES];
        new Random(1).nextBytes(content);
        Files.write(file(folders), content);
        Files.copy(file(folders), file(folders).resolveSibling("twin"));
    }

    private static Path file(Folders folders) {
        return folders.input().resolve("noise");
    }

    static final class Large extends HopelessReads {
        @Override
        public long run(Folders folders) throws IOException {
            long sum = 0;
            byte[] block = new byte[8192];
            try (InputStream in = new FileInputStream(file(folders).toFile())) {
                while (in.read(block) > 0) {
                    sum += block[0];
                }
            }
            return sum;
        }
    }

    static final class Scattered extends HopelessReads {
        @Override
        public long run(Folders folders) throws IOException {
            long sum = 0;
            Random random = new Random(1);
            ByteBuffer entry = ByteBuffer.allocateDirect(128);
            try (FileChannel in = FileChannel.open(file(folders))) {
                for (int i = 0; i < READS; i++) {
                    sum += in.read(entry.clear(), random.nextInt(FILE_BYTES - entry.capacity())) + entry.get(0);
                }
            }
            return sum;
        }
    }

    static final class TwoStreams extends HopelessReads {
        @Override
        public long run(Folders folders) throws IOException {
            try (InputStream one = new FileInputStream(file(folders).toFile());
                    InputStream other = new FileInputStream(
                            file(folders).resolveSibling("twin").toFile())) {
                return inTurn(one, other);
            }
        }
    }

    static final class BesideASocket extends HopelessReads {
        @Override
        public long run(Folders folders) throws IOException {
            try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                    Socket client = new Socket(server.getInetAddress(), server.getLocalPort());
                    Socket accepted = server.accept();
                    InputStream in = new FileInputStream(file(folders).toFile())) {
                client.getOutputStream().write(new byte[16 * READS]);
                return inTurn(in, accepted.getInputStream());
            }
        }
    }

    private static long inTurn(InputStream one, InputStream other) throws IOException {
        long sum = 0;
        byte[] entry = new byte[16];
        for (int i = 0; i < READS; i++) {
            sum += one.readNBytes(entry, 0, entry.length) + entry[0];
            sum += other.readNBytes(entry, 0, entry.length) + entry[0];
        }
        return sum;
    }
}
