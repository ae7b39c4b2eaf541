package dev.systally.runtime.fd;

import static org.assertj.core.api.Assertions.assertThat;

import dev.systally.runtime.fd.Conversation.Framing;
import dev.systally.runtime.label.Route;
import dev.systally.runtime.request.Errand;
import dev.systally.runtime.request.Request;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ConversationTest {
    private final Conversation conversation = new Conversation();
    private final Request first = new Request(new Route("GET", "/first", false));
    private final Request second = new Request(new Route("GET", "/second", false));

    @Test
    void answersGoToThoseWhoWaitedLongest() {
        ask(first, Framing.COMMANDS);
        ask(second, Framing.COMMANDS);

        assertThat(conversation.reader(true)).isSameAs(first);
        assertThat(conversation.answered()).as("a guess").isNull();
        assertThat(conversation.reader(true)).isSameAs(second);
    }

    @Test
    void aTurnLastsUntilSomethingIsRead() {
        assertThat(conversation.beginsTurn(first)).isTrue();
        Errand errand = ask(first, Framing.TURNS);
        assertThat(conversation.beginsTurn(first)).isFalse();
        assertThat(conversation.beginsTurn(null)).as("a body from a pool").isFalse();
        assertThat(conversation.writer(null)).isSameAs(first);

        conversation.reader(true);

        assertThat(conversation.answered()).isSameAs(errand);
        assertThat(conversation.beginsTurn(first)).isTrue();
    }

    @Test
    void aRequestWhoseAnswerCameWithAnothersGivesUpItsPlaceAtItsEnd() {
        ask(first, Framing.COMMANDS);
        ask(second, Framing.COMMANDS);
        first.end();

        assertThat(conversation.reader(true)).isSameAs(second);
    }

    @Test
    void aPeersPushesAreNotChargedToTheRequestThatSubscribed() {
        ask(first, Framing.TURNS);
        conversation.reader(true);
        first.end();

        var readers = Stream.generate(() -> conversation.reader(true)).limit(20).toArray();

        assertThat(readers[0]).isSameAs(first);
        assertThat(readers[19]).isNull();
        assertThat(conversation.answered()).isNull();
    }

    private Errand ask(Request request, Framing framing) {
        Errand errand = new Errand(request, null, "");
        conversation.ask(errand, framing);
        return errand;
    }
}
