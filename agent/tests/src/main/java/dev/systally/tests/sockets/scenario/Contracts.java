package dev.systally.tests.sockets.scenario;

import static dev.systally.tests.sockets.scenario.FlushPoints.RUN;
import static dev.systally.tests.sockets.scenario.Scenarios.background;
import static dev.systally.tests.sockets.scenario.Scenarios.check;

import dev.systally.tests.sockets.scenario.Scenarios.Scenario;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;

/** What a write promises its caller, held or not. */
final class Contracts {
    static final Map<String, Scenario> ALL = Map.of(
            "everyKindOfBuffer", Contracts::everyKindOfBuffer,
            "concurrentWriters", Contracts::concurrentWriters,
            "fullHeap", Contracts::fullHeap,
            "stackOverflow", Contracts::stackOverflow);

    private static final int WRITERS = 4;
    private static final int RECORDS = 5000;

    private Contracts() {}

    private static void everyKindOfBuffer(Listener listener) throws Exception {
        try (Link link = listener.connect()) {
            for (int i = 0; i < RUN; i++) {
                ByteBuffer whole = i % 2 == 0 ? ByteBuffer.allocate(40) : ByteBuffer.allocateDirect(40);
                ByteBuffer slice = whole.position(i % 7).slice().position(i % 5);
                slice.put(link.next(1 + i % 23)).flip().position(i % 5);
                ByteBuffer source = i % 3 == 0 ? slice.asReadOnlyBuffer() : slice;
                int written = link.sender.channel().write(source);
                check(written == 1 + i % 23 && !source.hasRemaining(), "write " + i + " took " + written + " bytes");
                check(link.sender.channel().write(source) == 0, "an empty write took bytes");
                whole.clear().put(new byte[40]);
            }
            link.sender.close();
            link.receiveSentThenEnd();
        }
    }

    /** A record is its writer's number and its own, repeated, so one that is torn or out of turn shows. */
    private static void concurrentWriters(Listener listener) throws Exception {
        try (Link link = listener.connect()) {
            List<Future<?>> writers = new ArrayList<>();
            for (int i = 0; i < WRITERS; i++) {
                int writer = i;
                writers.add(background(() -> {
                    for (int record = 0; record < RECORDS; record++) {
                        long both = (long) writer << 32 | record;
                        link.sender.write(ByteBuffer.allocate(16)
                                .putLong(both)
                                .putLong(both)
                                .flip());
                    }
                }));
            }
            Future<?> peer = background(() -> checkRecords(Channels.newInputStream(link.peer)));
            for (Future<?> writer : writers) {
                writer.get();
            }
            link.sender.close();
            peer.get();
        }
    }

    private static void checkRecords(InputStream in) throws IOException {
        ByteBuffer records = ByteBuffer.wrap(in.readAllBytes());
        check(records.remaining() == WRITERS * RECORDS * 16, "received " + records.remaining() + " bytes");
        int[] next = new int[WRITERS];
        while (records.hasRemaining()) {
            long both = records.getLong();
            check(records.getLong() == both, "a record was torn");
            check((int) both == next[(int) (both >> 32)]++, "a record came out of turn");
        }
    }

    /** A thread's first call and a socket's first write both come with the heap full and bytes held. It needs a small heap. */
    private static void fullHeap(Listener listener) throws Exception {
        try (Link holding = listener.connect();
                Link fresh = listener.connect()) {
            holding.sendLines(RUN);
            check(!holding.hasArrived(), "nothing is held");
            ByteBuffer first = ByteBuffer.allocateDirect(RUN).put(holding.next(RUN));
            ByteBuffer second = ByteBuffer.allocateDirect(RUN).put(fresh.next(RUN));
            Newcomer newcomer =
                    new Newcomer(holding.sender.channel(), first.position(0).limit(20));
            newcomer.start();
            Object[] ballast = fillHeap();
            newcomer.go = true;
            newcomer.join();
            for (int i = 0; i < 10; i++) {
                fresh.sender.channel().write(second.limit(20 * i + 20).position(20 * i));
                holding.sender.channel().write(first.limit(20 * i + 20));
            }
            ballast[0] = ballast;
            check(!newcomer.threw, "a thread's first write threw");
            holding.sender.close();
            fresh.sender.close();
            holding.receiveSentThenEnd();
            fresh.receiveSentThenEnd();
        }
    }

    private static final class Newcomer extends Thread {
        volatile boolean go;
        volatile boolean threw;

        private final SocketChannel channel;
        private final ByteBuffer bytes;

        Newcomer(SocketChannel channel, ByteBuffer bytes) {
            this.channel = channel;
            this.bytes = bytes;
        }

        @Override
        public void run() {
            while (!go) {
                Thread.onSpinWait();
            }
            try {
                channel.write(bytes);
            } catch (IOException | OutOfMemoryError e) {
                threw = true;
            }
        }
    }

    /** Returns the head of a chain that holds all the rest. */
    static Object[] fillHeap() {
        Object[] head = new Object[1];
        for (int size = 1 << 20; size > 0; size /= 16) {
            try {
                while (true) {
                    Object[] link = new Object[size];
                    link[0] = head[0];
                    head[0] = link;
                }
            } catch (OutOfMemoryError e) {
                // Smaller pieces may still fit.
            }
        }
        return head;
    }

    /** Writes and flushes at every depth near the stack's end. A write that threw may have been sent, but only once. */
    private static void stackOverflow(Listener listener) throws Exception {
        try (Link link = listener.connect()) {
            link.sendLines(RUN);
            Diver diver = new Diver(
                    link.sender.socket().getOutputStream(), link.sender.socket().getInputStream());
            diver.work();
            Thread thread = new Thread(null, diver::dive, "diver", 200_000);
            thread.start();
            thread.join();
            check(diver.overflows > 0, "no write overflowed the stack");
            diver.work();
            link.sender.close();
            link.receiveSent();
            ByteBuffer numbers =
                    ByteBuffer.wrap(Channels.newInputStream(link.peer).readAllBytes());
            int last = -1;
            while (numbers.hasRemaining()) {
                int number = numbers.getInt();
                check(number > last, number + " came after " + last);
                diver.returned[number] = false;
                last = number;
            }
            for (int number = 0; number < diver.next; number++) {
                check(!diver.returned[number], "write " + number + " returned and was lost");
            }
        }
    }

    private static final class Diver {
        private static final int WRITES = 12;

        final boolean[] returned = new boolean[20_000];
        int next;
        int overflows;

        private final OutputStream out;
        private final InputStream in;
        private int calm;

        Diver(OutputStream out, InputStream in) {
            this.out = out;
            this.in = in;
        }

        @SuppressWarnings("InfiniteRecursion") // It ends at the end of the stack.
        void dive() {
            try {
                dive();
            } catch (StackOverflowError e) {
                // Each frame on the way back has a little more room than the last.
            }
            if (calm < 50 && next < returned.length - 2 * WRITES) {
                try {
                    work();
                    calm++;
                } catch (StackOverflowError | IOException e) {
                    overflows++;
                    calm = 0;
                }
            }
        }

        void work() throws IOException {
            for (int i = 0; i < WRITES; i++) {
                int number = next++;
                out.write(new byte[] {0, 0, (byte) (number >> 8), (byte) number});
                returned[number] = true;
            }
            check(in.available() == 0, "bytes from nowhere");
        }
    }
}
