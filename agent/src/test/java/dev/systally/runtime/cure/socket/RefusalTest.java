package dev.systally.runtime.cure.socket;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.systally.runtime.cure.Reason;
import dev.systally.runtime.hook.Call;
import java.io.IOException;
import java.net.SocketException;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The kernel fails, blocks or takes less than it had room for. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class RefusalTest extends SocketScene {
    @Test
    void aFailedFlushFailsEveryLaterWriteAndThenNotTheClose() throws IOException {
        End end = new End().holding(100);
        end.wire.reset();
        tick();

        for (int i = 0; i < 3; i++) {
            assertThatThrownBy(() -> end.write(thread, ROW)).isInstanceOf(SocketException.class);
        }
        end.close();
        assertThat(end.counts.lostBytes()).isEqualTo(end.held());
    }

    @Test
    void aCloseIsToldIfNothingElseWas() throws IOException {
        End end = new End().holding(100);
        end.wire.reset();

        assertThatThrownBy(end::close).hasMessage("Connection reset");
        new End().holding(100).close();
    }

    @Test
    void aShutdownWhoseFailureTheJdkSwallowsLeavesItToTheClose() throws IOException {
        End end = new End().holding(100);
        end.wire.reset();
        thread.closing = true;

        assertThatThrownBy(() -> end.socket.shutdownOutput(thread)).isInstanceOf(SocketException.class);
        assertThatThrownBy(() -> thread.end(true)).isInstanceOf(SocketException.class);
    }

    @Test
    void aPeerThatHadClosedIsFoundOutThoughItTookTheBatch() throws IOException {
        End end = new End().holding(100);
        end.wire.closePeer();
        tick();

        assertThatThrownBy(end::close).hasMessage("Broken pipe");
    }

    @Test
    void aResetThatFollowsDeliveryFailsAReadAndNotTheClose() throws IOException {
        End closed = new End().holding(100);
        End read = new End().holding(100);
        tick();
        closed.wire.reset();
        read.wire.reset();

        closed.close();
        closed.assertWhole();
        assertThatThrownBy(() -> read.socket.read(thread, 0)).hasMessage("Connection reset");
    }

    @Test
    void aReplyDoesNotAcknowledgeAnUploadThatFailed() throws IOException {
        End client = new End().accepted();
        thread.asker = client.socket;
        new End().holding(100).wire.closePeer();

        assertThatThrownBy(() -> client.write(new SocketThread(), "stored")).isInstanceOf(SocketException.class);
        assertThat(client.wire.received).isEmpty();
        new End().accepted().rows(thread, 1).assertWhole();
    }

    @Test
    void aReplyMayTellOfAFailureThatTheApplicationHasMet() throws IOException {
        End client = new End().accepted();
        thread.asker = client.socket;
        End upload = new End().holding(100);
        upload.wire.reset();
        assertThatThrownBy(upload::close).isInstanceOf(SocketException.class);

        client.rows(thread, 1).assertWhole();
    }

    @Test
    void oneClientsFailureIsNotAnothers() throws IOException {
        End publisher = new End().accepted();
        thread.asker = publisher.socket;
        new End().accepted().holding(100).wire.reset();

        publisher.rows(thread, 1).assertWhole();
    }

    @Test
    void aNonBlockingWriteIsRefusedUntilTheRestHasGone() throws IOException {
        End end = fallenShort(new End());

        assertThat(end.write(thread, ROW)).isEqualTo(Call.WOULD_BLOCK);
        end.wire.room = Integer.MAX_VALUE;
        end.rows(thread, 1).assertWhole();
    }

    @Test
    void aBlockingWriteWaitsForTheRest() throws IOException {
        End end = fallenShort(new End().blocking());
        end.wire.whenAwaited = () -> end.wire.room = 100;

        end.write(thread, "x");

        end.assertWhole();
    }

    @Test
    void theRestOutlivesACloseAndThenTheConnectionEnds() throws IOException {
        End end = fallenShort(new End());
        assertThat(end.socket.shutdownOutput(thread)).isTrue();
        end.close();
        assertThat(kernel.duplicates).isOne();

        end.wire.room = Integer.MAX_VALUE;
        tick();

        end.assertWhole();
        assertThat(end.wire.shutDown).isTrue();
        assertThat(kernel.duplicates).isZero();
    }

    @Test
    void withNoDescriptorToSpareACloseWaitsForTheRest() throws IOException {
        End end = fallenShort(new End());
        kernel.outOfDescriptors = true;
        end.wire.whenAwaited = () -> end.wire.room = 100;

        end.close();

        end.assertWhole();
    }

    @Test
    void aStopGivesUpNothingAndHoldsNothingMore() throws IOException {
        End end = fallenShort(new End());
        end.wire.allowance = 0;
        assertThat(batching.drain(0)).isFalse();

        CompletableFuture<Boolean> drained = CompletableFuture.supplyAsync(() -> batching.drain(Long.MAX_VALUE));
        end.wire.room = Integer.MAX_VALUE;

        assertThat(drained.join()).isTrue();
        end.assertWhole();
        new End().rows(thread, 100).assertWhole();
    }

    @Test
    void aFlushThatBlocksIsCutShortAndItsRiderIsStillWrittenWhole() throws IOException {
        new Thread(batching.watchdog).start();
        End end = new End().blocking().holding(100);
        end.wire.blocks = true;
        end.wire.room = 3000;
        end.wire.whenAwaited = () -> end.wire.room = Integer.MAX_VALUE;

        assertThat(end.write(thread, ROW.repeat(1000))).isEqualTo(10_000);

        assertThat(kernel.blocked.availablePermits()).isOne();
        assertThat(kernel.signals).isPositive();
        end.assertWhole();
    }

    @Test
    void theTimerFlushesForAThreadThatHasNoStack() throws Exception {
        End end = new End().holding(100);
        kernel.nextError = new StackOverflowError();
        assertThatThrownBy(() -> thread.flush(Reason.READ)).isInstanceOf(StackOverflowError.class);

        batching.timer.hurry = true;
        new Thread(batching.timer).start();
        while (batching.timer.hurry) {
            Thread.onSpinWait();
        }

        end.assertWhole();
    }

    @Test
    void whateverTheKernelTakesThePeerGetsWhatWasAccepted() throws IOException {
        for (int seed = 0; seed < 50; seed++) {
            Random random = new Random(seed);
            End end = new End();
            end.wire.gulp = () -> random.nextInt(4) == 0 ? random.nextInt(300) : Integer.MAX_VALUE;
            for (int i = 0; i < 1000; i++) {
                int dice = random.nextInt(200);
                if (dice == 0) {
                    tick();
                } else if (dice == 1) {
                    thread.flush(Reason.READ);
                } else {
                    end.write(thread, (i + " ").repeat(dice == 2 ? 3000 : 1 + dice % 5));
                }
            }
            end.close();
            while (kernel.duplicates > 0) {
                tick();
            }

            assertThat(end.counts.heldWrites()).as("seed %d", seed).isPositive();
            end.assertWhole();
        }
        assertThat(kernel.buffers).isOne();
    }

    private End fallenShort(End end) throws IOException {
        end.holding(200).wire.room = 5;
        thread.flush(Reason.READ);
        assertThat(end.wire.room).isZero();
        return end;
    }
}
