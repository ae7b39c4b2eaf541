package dev.systally.tests.files;

import static dev.systally.tests.files.Scene.expect;
import static dev.systally.tests.files.Scene.expectEqual;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.MappedByteBuffer;
import java.nio.channels.DatagramChannel;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.Pipe;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.util.Map;
import java.util.logging.Formatter;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.StreamHandler;

/** What the process tells others, by a sync, a lock, a child or a message, comes after its earlier writes. */
final class ProcessBarriers {
    private static final InetSocketAddress LOOPBACK = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

    private ProcessBarriers() {}

    static void addTo(Map<String, Scene.Check> checks) {
        commits(checks);
        acknowledgements(checks);
        logs(checks);
        checks.put(
                "aChildProcessSeesEarlierWrites",
                s -> s.expectBarrier(
                        () -> new ProcessBuilder("true").inheritIO().start().waitFor()));
    }

    private static void commits(Map<String, Scene.Check> checks) {
        checks.put("syncOfAnyFileFlushes", s -> {
            FileOutputStream other =
                    s.keep(new FileOutputStream(FileBarriers.otherFile(s).toFile()));
            s.expectBarrier(() -> other.getFD().sync());
        });
        checks.put("forceOfAnyFileFlushes", s -> {
            FileChannel other = other(s);
            s.expectBarrier(() -> other.force(false));
        });
        checks.put("forceOfAMappingFlushes", s -> {
            MappedByteBuffer mapped = other(s).map(FileChannel.MapMode.READ_WRITE, 0, 1);
            s.expectBarrier(mapped::force);
        });
        checks.put("takingAnyLockFlushes", s -> s.expectBarrier(other(s)::lock));
        checks.put("releasingAnyLockFlushes", s -> {
            FileLock lock = other(s).lock();
            s.expectBarrier(lock::release);
        });
    }

    private static void acknowledgements(Map<String, Scene.Check> checks) {
        checks.put("aSocketStreamWriteFlushes", s -> {
            OutputStream out = socket(s).getOutputStream();
            s.expectBarrier(() -> out.write(1));
        });
        checks.put("aSocketChannelWriteFlushes", s -> {
            SocketChannel channel = channel(s);
            s.expectBarrier(() -> channel.write(oneByte()));
        });
        checks.put("aWriteToABusySocketFlushes", s -> {
            SocketChannel channel = channel(s);
            // From here on its writes could be counted with no look at batching.
            for (int i = 0; i < 1000; i++) {
                channel.write(oneByte());
            }
            s.expectBarrier(() -> channel.write(oneByte()));
        });
        checks.put("aGatheringSocketWriteFlushes", s -> {
            SocketChannel channel = channel(s);
            s.expectBarrier(() -> channel.write(new ByteBuffer[] {oneByte(), oneByte()}));
        });
        checks.put("sendingAFileToASocketFlushes", s -> {
            SocketChannel channel = channel(s);
            FileChannel other = other(s);
            s.expectBarrier(() -> other.transferTo(0, 1, channel));
        });
        checks.put("shuttingASocketDownFlushes", s -> s.expectBarrier(channel(s)::shutdownOutput));
        checks.put("aDatagramFlushes", s -> {
            DatagramChannel channel = s.keep(DatagramChannel.open()).bind(LOOPBACK);
            s.expectBarrier(() -> channel.send(oneByte(), channel.getLocalAddress()));
        });
        checks.put("aPipeWriteFlushes", s -> {
            Pipe pipe = Pipe.open();
            s.keep(pipe.source());
            s.keep(pipe.sink());
            s.expectBarrier(() -> pipe.sink().write(oneByte()));
        });
        checks.put("aWriteToAChildFlushes", s -> {
            Process child = new ProcessBuilder("cat").start();
            OutputStream out = s.keep(child.getOutputStream());
            s.expectBarrier(() -> {
                out.write(1);
                out.flush();
            });
            out.close();
            child.waitFor();
            // Otherwise the JDK closes them a moment later, which is a barrier in the next check.
            child.getInputStream().close();
            child.getErrorStream().close();
        });
        checks.put("aWriteToStdoutFlushesEvenIfItIsHeld", s -> {
            for (int i = 0; i < 100; i++) {
                System.out.println();
            }
            s.expectBarrier(System.out::println);
        });
        checks.put("wakingASelectorIsNoAcknowledgement", s -> s.expectNoBarrier(s.keep(Selector.open())::wakeup));
    }

    private static void logs(Map<String, Scene.Check> checks) {
        checks.put("aSocketWriteLeavesLogsHeld", s -> {
            SocketChannel channel = channel(s);
            s.heat(new Log(s.stream(), Level.INFO));
            channel.write(oneByte());
            s.expectHeld();
        });
        checks.put("anErrorFlushesItsLogAndAWarningDoesNot", s -> {
            Log log = new Log(s.stream(), Level.INFO);
            s.heat(log);
            long before = s.visible();
            log.level = Level.WARNING;
            s.write(log, 1);
            expectEqual(before, s.visible());
            log.level = Level.SEVERE;
            s.write(log, 1);
            s.expectFlushed();
        });
        checks.put("aSyncFlushesLogsToo", s -> {
            FileChannel other = other(s);
            s.heat(new Log(s.stream(), Level.INFO));
            other.force(true);
            expect(s.visible() == s.written(), "the log is still held");
        });
    }

    private static FileChannel other(Scene scene) throws IOException {
        return scene.keep(FileChannel.open(FileBarriers.otherFile(scene), READ, WRITE));
    }

    private static ByteBuffer oneByte() {
        return ByteBuffer.allocate(1);
    }

    private static ServerSocket listener(Scene scene) throws IOException {
        return scene.keep(new ServerSocket(0, 1, LOOPBACK.getAddress()));
    }

    private static Socket socket(Scene scene) throws IOException {
        return scene.keep(new Socket(LOOPBACK.getAddress(), listener(scene).getLocalPort()));
    }

    private static SocketChannel channel(Scene scene) throws IOException {
        return scene.keep(SocketChannel.open(listener(scene).getLocalSocketAddress()));
    }

    /** Sends each write to a stream as a log event. */
    static final class Log extends OutputStream {
        Level level;
        private final Logger logger = Logger.getAnonymousLogger();

        Log(OutputStream out, Level level) {
            this.level = level;
            logger.setUseParentHandlers(false);
            logger.addHandler(new StreamHandler(out, new BareMessage()) {
                @Override
                public synchronized void publish(LogRecord event) {
                    super.publish(event);
                    flush();
                }
            });
        }

        @Override
        public void write(int value) {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) {
            logger.log(new LogRecord(level, new String(bytes, offset, length, US_ASCII)));
        }
    }

    static final class BareMessage extends Formatter {
        @Override
        public String format(LogRecord event) {
            return event.getMessage();
        }
    }
}
