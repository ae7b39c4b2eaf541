package dev.systally.runtime.cure.datagram;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.systally.runtime.fd.Descriptor;
import dev.systally.runtime.fd.Descriptors;
import dev.systally.runtime.hook.Call;
import dev.systally.runtime.hook.Cures;
import dev.systally.runtime.label.Targets;
import java.io.IOException;
import java.net.NoRouteToHostException;
import java.net.PortUnreachableException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the kernel would refuse is not held, and what it refuses after all reaches the application. */
class DatagramRefusalsTest extends DatagramScene {
    @Test
    void oneLargerThanAnyBeforeFailsInItsOwnCall() throws IOException {
        kernel.largest = 100;
        socket.holding(PORT);

        assertThatThrownBy(() -> socket.send(PORT, "x".repeat(101))).isInstanceOf(Refused.class);
        assertWhole();
    }

    @Test
    void oneToANewAddressFailsInItsOwnCall() throws IOException {
        kernel.errors.put(PORT + 1, DatagramKernel.EACCES);
        socket.holding(PORT);

        assertThatThrownBy(() -> socket.send(PORT + 1)).isInstanceOf(Refused.class);
        assertWhole();
    }

    @Test
    void anAddressIsTriedAgainAfterASecond() throws IOException {
        socket.holding(PORT);
        await();
        kernel.errors.put(PORT, DatagramKernel.ENETUNREACH);
        kernel.now += Destinations.FRESH_NANOS;
        socket.holding(PORT + 1);

        assertThatThrownBy(() -> socket.send(PORT)).isInstanceOf(Refused.class);
    }

    @Test
    void anAddressIsTriedAgainAfterAChangeOfOptions() throws IOException {
        socket.holding(PORT).call("sun/nio/ch/Net.setIntOption0");
        kernel.errors.put(PORT, DatagramKernel.EACCES);
        socket.holding(PORT + 1);

        assertThatThrownBy(() -> socket.send(PORT)).isInstanceOf(Refused.class);
    }

    /** With one answer, sendmmsg swallows the only error that there is. */
    @ParameterizedTest
    @ValueSource(ints = {1, 5})
    void anUnreachablePortFailsTheNextSendAndCostsNoHeldDatagram(int answers) throws IOException {
        socket.connected().holding(PEER);
        kernel.unreachable = answers;
        await();

        assertWhole();
        assertThatThrownBy(() -> socket.send(PEER)).isInstanceOf(PortUnreachableException.class);
        socket.burst(PEER, 20);
        assertWhole();
        assertThat(counts().whyNot).contains("refuses");
        kernel.now += DatagramAdmission.QUIET_NANOS;
        socket.holding(PEER);
    }

    @Test
    void aPendingErrorThatAFlushUsedUpFailsAReceive() throws IOException {
        socket.connected().holding(PEER);
        kernel.pendingError = DatagramKernel.EHOSTUNREACH;

        assertThatThrownBy(socket::receive).isInstanceOf(NoRouteToHostException.class);
        socket.receive();
        assertWhole();
    }

    @Test
    void aRouteThatGoesCostsOnlyItsOwnDatagramsAndFailsTheNextOfThem() throws IOException {
        socket.holding(PORT).holding(PORT + 1).send(PORT, "lost");
        socket.burst(PORT + 1, 5);
        kernel.errors.put(PORT, DatagramKernel.ENETUNREACH);
        await();
        kernel.errors.clear();

        accepted.remove(PORT + ":lost");
        socket.burst(PORT + 1, 5).receive();
        assertThat(kernel.wire).isEqualTo(accepted);
        assertThat(counts().lostBytes()).isEqualTo(4);
        assertThatThrownBy(() -> socket.send(PORT)).hasMessage("Network is unreachable");
    }

    @Test
    void aSmallSendBufferHoldsNothing() throws IOException {
        kernel.sendBuffer = 4608;

        socket.burst(PORT, 200);

        assertWhole();
        assertThat(kernel.syscalls).isLessThan(205);
        assertThat(counts().whyNot).contains("no room");
    }

    @Test
    void aFlushThatFallsShortGoesOnAndIsNoError() throws IOException {
        socket.descriptor.nonBlocking = true;
        socket.connected().holding(PEER);
        kernel.room = 3;
        await();

        assertThat(socket.send(PEER)).isEqualTo(Call.WOULD_BLOCK);
        kernel.room = Integer.MAX_VALUE;
        tick();
        assertThat(socket.send(PEER)).isPositive();
        assertWhole();
    }

    @Test
    void aBlockingSendAndACloseWaitForRoom() throws IOException {
        socket.holding(PORT);
        kernel.room = 2;
        socket.send(PORT, "x".repeat(3000));
        assertWhole();

        kernel.room = Integer.MAX_VALUE;
        socket.holding(PORT);
        kernel.room = 2;
        assertThat(socket.call("sun/nio/ch/FileDispatcherImpl.close0")).isZero();
    }

    @Test
    void noneReachesASocketThatHasTakenOverTheNumber() throws IOException {
        socket.holding(PORT);
        int held = held();
        Descriptors.put(new Descriptor(socket.descriptor.number, Targets.UDP, null, true));

        tick();

        assertThat(held()).isEqualTo(held);
        assertThat(counts().lostBytes()).isEqualTo(5L * held);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aFailureOutlivesAStop(boolean startsAgain) throws IOException {
        failAtAStop();
        if (startsAgain) {
            startCure(true);
        }

        assertThatThrownBy(() -> socket.send(PEER)).isInstanceOf(PortUnreachableException.class);
        assertThat(cure.leave()).isZero();
    }

    @Test
    void aSocketThatIsNeverUsedAgainDoesNotPreventADetachForEver() throws IOException {
        failAtAStop();
        kernel.now += DatagramFailure.PATIENCE_NANOS;

        assertThat(cure.leave()).isZero();
        assertThat(Cures.has(cure)).isFalse();
    }

    private void failAtAStop() throws IOException {
        socket.connected().holding(PEER);
        kernel.unreachable = 1;
        cure.drain(0);
        cure.stop();
        assertThat(cure.leave()).isOne();
    }
}
