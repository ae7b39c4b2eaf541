package dev.systally.runtime.cure.socket;

import static org.assertj.core.api.Assertions.assertThat;

import dev.systally.runtime.cure.Reason;
import java.io.IOException;
import org.junit.jupiter.api.Test;

/** What is held, and what it may not be overtaken by. */
class HoldingTest extends SocketScene {
    @Test
    void aRunLeavesInOneCallAfterItsFirstWrites() throws IOException {
        End end = new End().holding(100);
        batching.timer.flush(Reason.TIMER);
        assertThat(end.wire.sends).isEqualTo(4);

        tick();

        assertThat(end.wire.sends).isEqualTo(5);
        end.assertWhole();
    }

    @Test
    void noMoreIsHeldThanTheSendBufferOrTheUnsentLimitIsKnownToTake() throws IOException {
        End small = new End();
        small.wire.sendBuffer = 9000;
        End limited = new End();
        limited.wire.allowance = 3000;
        for (End end : new End[] {small, limited}) {
            int most = 0;
            for (int i = 0; i < 2000; i++) {
                most = Math.max(most, end.rows(thread, 1).held());
            }
            assertThat(most).isEqualTo(3000);
        }
    }

    @Test
    void nothingIsHeldWhereNothingIsKnownToFitOrACloseLingers() throws IOException {
        End unknown = new End();
        unknown.wire.allowance = 0;
        End lingering = new End();
        lingering.wire.lingers = true;

        unknown.rows(thread, 100).assertWhole();
        lingering.rows(thread, 100).assertWhole();
        assertThat(lingering.counts.whyNot).contains("SO_LINGER");
    }

    @Test
    void aConversationThatWaitedForTheTimerIsNotHeldAgain() throws IOException {
        End end = new End().holding(20);
        tick();
        end.socket.read(thread, 1);

        end.rows(thread, 20).assertWhole();
        assertThat(end.counts.whyNot).contains("conversation");
    }

    @Test
    void aThreadsWritesKeepTheirOrderAcrossSockets() throws IOException {
        End first = new End();
        End second = new End();
        StringBuilder written = new StringBuilder();
        for (int i = 0; i < 500; i++) {
            (i / 50 % 2 == 0 ? first : second).write(thread, i + " ");
            written.append(i).append(' ');
        }
        tick();

        assertThat(kernel.everything.toString()).isEqualTo(written.toString());
        assertThat(first.wire.sends + second.wire.sends).isLessThan(60);
    }

    @Test
    void writesThatTakeTurnsBetweenSocketsAreNotHeld() throws IOException {
        End first = new End();
        End second = new End();
        for (int i = 0; i < 100; i++) {
            first.rows(thread, 1).assertWhole();
            second.rows(thread, 1).assertWhole();
        }
    }

    @Test
    void anotherThreadsMessageGoesAfterWhatIsHeld() throws IOException {
        End data = new End().holding(100);

        new End().write(new SocketThread(), "done");

        assertThat(kernel.everything.toString()).isEqualTo(data.accepted + "done");
    }

    @Test
    void onlyItsOwnRequestCutsARequestsBatchShort() throws IOException {
        thread.request = "one";
        End response = new End().holding(100);
        SocketThread other = new SocketThread();

        other.request = "another";
        new End().write(other, "done");
        assertThat(response.held()).isPositive();

        other.request = thread.request;
        new End().write(other, "done");
        response.assertWhole();
    }

    @Test
    void twoStreamsOnTwoThreadsAreBothBatched() throws IOException {
        End first = new End();
        End second = new End();
        SocketThread other = new SocketThread();
        first.rows(thread, 10);
        for (int i = 0; i < 10_000; i++) {
            first.rows(thread, 1);
            second.rows(other, 1);
        }

        assertThat(first.wire.sends + second.wire.sends).isLessThan(40);
    }
}
