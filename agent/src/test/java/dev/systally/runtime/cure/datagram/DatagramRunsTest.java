package dev.systally.runtime.cure.datagram;

import static org.assertj.core.api.Assertions.assertThat;

import dev.systally.runtime.cure.Reason;
import java.io.FileDescriptor;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which datagrams are held, and what makes them leave. */
class DatagramRunsTest extends DatagramScene {
    @ParameterizedTest
    @ValueSource(longs = {0, 50_000_000, 5_000_000_000L})
    void fortyInARequestTakeUnderFourCallsHoweverRareRequestsAre(long pause) throws IOException {
        socket.burst(PORT, 40);
        await();
        kernel.syscalls = 0;

        for (int request = 0; request < 100; request++) {
            kernel.now += pause;
            socket.burst(PORT, 40);
            await();
        }

        assertThat(kernel.syscalls).isLessThan(340);
        assertWhole();
    }

    @Test
    void eachKeepsItsOwnAddress() throws IOException {
        for (int round = 0; round < 5; round++) {
            kernel.syscalls = 0;
            for (int peer = 0; peer < 40; peer++) {
                socket.send(PORT + peer);
            }
            await();
        }

        assertThat(kernel.syscalls).isLessThanOrEqualTo(4);
        assertWhole();
    }

    @Test
    void aConversationHoldsNothingAndAsksTheKernelNothing() throws IOException {
        for (int turn = 0; turn < 300; turn++) {
            socket.burst(PORT, 2).receive();
        }

        assertThat(kernel.syscalls).isEqualTo(600);
        assertThat(counts().heldWrites()).isZero();
        assertThat(counts().whyNot).contains("a read, a pause or other output");
        assertThat(application.callsOnFastPath).isGreaterThan(200);
    }

    @Test
    void aQuestionThatWaitedForTheTimerIsNotHeldAgain() throws Exception {
        socket.burst(PORT, 10);
        tick();
        onAnotherThread(socket::receive);

        socket.burst(PORT, 10);

        assertThat(held()).isZero();
        assertThat(counts().flushes(Reason.TIMER)).isOne();
        assertThat(counts().whyNot).contains("conversation");
    }

    @Test
    void datagramsWithPausesBetweenThemGoStraightOut() throws IOException {
        for (int i = 0; i < 50; i++) {
            kernel.now += DELAY / 2;
            socket.send(PORT);
            assertThat(held()).isZero();
        }
    }

    @Test
    void theTimerSendsWhatNothingElseDoes() throws IOException {
        socket.holding(PORT);
        tick();

        assertWhole();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "sun/nio/ch/Net.setIntOption0",
                "sun/nio/ch/Net.connect0",
                "sun/nio/ch/Net.joinOrDrop4",
                "sun/nio/ch/Net.poll(Ljava/io/FileDescriptor;IJ",
                "sun/nio/ch/IOUtil.configureBlocking",
                CHANNEL + "disconnect0",
                CHANNEL + "receive0",
                "sun/nio/ch/FileDispatcherImpl.preClose0",
                "sun/nio/ch/FileDispatcherImpl.close0",
                "java/net/AbstractPlainDatagramSocketImpl.setTimeToLive",
                "java/net/AbstractPlainDatagramSocketImpl.datagramSocketClose"
            })
    void anyThreadsCallOnTheSocketComesAfterThem(String row) throws Exception {
        socket.holding(PORT);

        onAnotherThread(() -> assertThat(socket.call(row)).isZero());
    }

    @Test
    void theyLeaveBeforeAnyThreadTellsAnyoneAnything() throws Exception {
        FileDescriptor stream = application.socket();
        FileDescriptor file = application.append("/data/journal");

        socket.holding(PORT);
        onAnotherThread(() -> application.write(stream, new byte[1]));
        assertThat(held()).isZero();
        socket.holding(PORT);
        application.write(file, new byte[1]);
        assertThat(held()).isZero();
        socket.holding(PORT);
        onAnotherThread(() -> new End().send(PORT));
        assertWhole();
    }

    @Test
    void aReadOfAFileOrAnotherThreadsWaitLeavesThemHeld() throws Exception {
        FileDescriptor file = application.randomAccess("/data/table", true);
        socket.holding(PORT);
        int held = held();

        application.read(file, new byte[1]);
        onAnotherThread(this::await);

        assertThat(held()).isEqualTo(held);
    }

    @Test
    void aLargeOneDoesNotOvertakeThem() throws IOException {
        socket.holding(PORT).send(PORT, "x".repeat(3000));

        assertWhole();
    }

    @Test
    void nothingIsHeldOnceTheSocketIsBeingClosed() throws IOException {
        socket.holding(PORT).call("sun/nio/ch/FileDispatcherImpl.preClose0");
        socket.burst(PORT, 20);

        assertWhole();
    }

    @Test
    void aStopDeliversAndHoldsNoMore() throws IOException {
        socket.holding(PORT);

        assertThat(cure.drain(0)).isTrue();
        socket.burst(PORT, 20);

        assertWhole();
    }

    @Test
    void aTargetThatIsLeftOutSaysSo() throws IOException {
        cure = startCure(false);

        socket.burst(PORT, 300);

        assertWhole();
        assertThat(counts().whyNot).contains("batch.exclude");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4})
    void whatWasAcceptedArrivesOnceAndInOrder(int seed) throws IOException {
        Random random = new Random(seed);
        End other = new End().connected();
        List<Step> rare = List.of(
                this::await,
                this::tick,
                socket::receive,
                () -> socket.call("sun/nio/ch/Net.setIntOption0"),
                () -> other.burst(PEER, random.nextInt(100)),
                () -> socket.send(PORT, "y".repeat(random.nextInt(3000))));
        for (int step = 0; step < 5000; step++) {
            application.usesFastPath = random.nextBoolean();
            int choice = random.nextInt(200);
            if (choice < rare.size()) {
                rare.get(choice).run();
            } else {
                socket.send(PORT + random.nextInt(3), step + "x".repeat(100 * random.nextInt(4)));
            }
        }
        await();

        assertWhole();
        assertThat(counts().heldWrites()).isGreaterThan(1000);
    }

    private interface Step {
        void run() throws IOException;
    }

    private static void onAnotherThread(Step step) throws Exception {
        FutureTask<Void> task = new FutureTask<>(() -> {
            step.run();
            return null;
        });
        new Thread(task).start();
        task.get();
    }
}
