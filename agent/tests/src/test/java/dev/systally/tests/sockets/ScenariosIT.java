package dev.systally.tests.sockets;

import static dev.systally.tests.sockets.scenario.Api.ASYNCHRONOUS;
import static dev.systally.tests.sockets.scenario.Api.CHANNEL;
import static dev.systally.tests.sockets.scenario.Api.SELECTOR;
import static dev.systally.tests.sockets.scenario.Api.SOCKET;
import static dev.systally.tests.sockets.scenario.Api.TIMED_SOCKET;
import static dev.systally.tests.sockets.scenario.Api.UNIX;
import static org.assertj.core.api.Assertions.assertThat;

import dev.systally.tests.fixture.Jdk;
import dev.systally.tests.fixture.Outside;
import dev.systally.tests.fixture.Program;
import dev.systally.tests.fixture.Project;
import dev.systally.tests.sockets.ScenarioRun.Counts;
import dev.systally.tests.sockets.scenario.Api;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicContainer;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** The programs of the {@code scenario} package check the bytes; this checks that they were batched as they should be. */
class ScenariosIT {
    private static final Api[] TCP = {CHANNEL, SELECTOR, SOCKET, TIMED_SOCKET};

    /** Under a long delay, the timer flushes only what an earlier flush left. */
    private static final Consumer<Counts> NO_FLUSH_FELL_SHORT =
            flushedBy("full").andThen(waitedForTheTimerAtMost(0));

    private record Platform(Jdk jdk, boolean virtual) {
        ScenarioRun run(String options) {
            return new ScenarioRun(jdk, virtual, options);
        }
    }

    /** JDK 11 has its own Socket, and a virtual thread makes every socket non-blocking. */
    private static Stream<DynamicNode> onEachPlatform(Function<Platform, ScenarioRun> scenarios) {
        Stream<Platform> platforms = Stream.of(
                new Platform(Jdk.JDK11, false), new Platform(Jdk.JDK17, false), new Platform(Jdk.JDK25, true));
        Stream<Platform> more = Stream.of(
                new Platform(Jdk.JDK21, false), new Platform(Jdk.JDK21, true), new Platform(Jdk.JDK25, false));
        return (Project.longForm() ? Stream.concat(platforms, more) : platforms)
                .map(platform -> DynamicContainer.dynamicContainer(
                        platform.toString(), Stream.of(platform).map(scenarios).flatMap(ScenarioRun::tests)));
    }

    private static Consumer<Counts> flushedBy(String reason) {
        return counts -> {
            assertThat(counts.flushes(reason)).as("flushes by " + reason).isPositive();
            assertThat(counts.lostBytes()).as("lost bytes").isZero();
        };
    }

    private static Consumer<Counts> heldAtMost(int writes) {
        return counts -> assertThat(counts.held()).as("held writes").isLessThanOrEqualTo(writes);
    }

    private static Consumer<Counts> waitedForTheTimerAtMost(int times) {
        return counts -> assertThat(counts.flushes("timer")).as("timer flushes").isLessThanOrEqualTo(times);
    }

    @TestFactory
    Stream<DynamicNode> flushPointsAndEndingsDeliverWithoutTheTimer() {
        Consumer<Counts> lost =
                counts -> assertThat(counts.lostBytes()).as("lost bytes").isPositive();
        return onEachPlatform(platform -> {
            return platform.run(ScenarioRun.NO_TIMER)
                    .add("read", flushedBy("read"), CHANNEL, SELECTOR, SOCKET)
                    .batched("read", TIMED_SOCKET)
                    .add("readElsewhere", flushedBy("read"), CHANNEL, SOCKET)
                    .add("select", flushedBy("read"), SELECTOR)
                    .add("available", flushedBy("read"), SOCKET)
                    .add("transferTo", flushedBy("order"), CHANNEL, SELECTOR)
                    .add("largeWrite", flushedBy("order"), TCP)
                    .add("gatheringWrite", flushedBy("order"), CHANNEL, SELECTOR)
                    .add("urgentData", flushedBy("order").andThen(heldAtMost(200)), CHANNEL, SOCKET)
                    .add("lingerZero", flushedBy("order").andThen(heldAtMost(200)), CHANNEL, SOCKET)
                    .add("datagrams", heldAtMost(0), CHANNEL)
                    .add("close", flushedBy("close"), TCP)
                    .add("close", flushedBy("close"), ASYNCHRONOUS)
                    .batched("closeWhileReading", CHANNEL, SOCKET)
                    .batched("closeWhileWriting", CHANNEL, SOCKET)
                    .add("interrupt", flushedBy("close"), CHANNEL)
                    .add("abandoned", flushedBy("close"), SOCKET)
                    .add("shutdownOutput", flushedBy("close"), TCP)
                    .add("resetFailsAWrite", lost, TCP)
                    .add("resetFailsTheRead", lost, CHANNEL, SOCKET)
                    .add("resetFailsTheClose", lost, TCP)
                    .add("resetFailsTheClose", lost, ASYNCHRONOUS)
                    .add("closedPeerFailsTheClose", lost, TCP)
                    .add("selectorSurvivesAFailedClose", lost, CHANNEL)
                    .add("failedUploadFailsTheReply", lost, CHANNEL, SOCKET)
                    .add("otherSocket", flushedBy("acknowledge"), CHANNEL, SOCKET)
                    .add("otherOutput", flushedBy("acknowledge"), CHANNEL)
                    .add("events", flushedBy("read").andThen(heldAtMost(100)), SOCKET)
                    .batched("everyKindOfBuffer", CHANNEL)
                    .batched("manyBusyConnections", CHANNEL);
        });
    }

    @TestFactory
    Stream<DynamicNode> aFlushThatFallsShortLosesNothing() {
        Consumer<Counts> drained = flushedBy("timer");
        return onEachPlatform(platform -> {
            ScenarioRun run = platform.run(ScenarioRun.NO_TIMER + ",batch.size=1MiB")
                    .batched("shortFlushThenWrite", SELECTOR)
                    .batched("shortFlushThenTransfer", CHANNEL, SELECTOR)
                    .add("shortFlushThenClose", drained, CHANNEL, SELECTOR)
                    .add("shortFlushThenShutdown", drained, CHANNEL, SELECTOR)
                    .add("unsentLimitOption", NO_FLUSH_FELL_SHORT, SELECTOR)
                    .add("stuckNeighbour", drained, CHANNEL, SELECTOR);
            run.jvm().flags(ScenarioRun.OPEN_NIO);
            // On a virtual thread no socket blocks in the kernel.
            return platform.virtual() ? run : run.batched("blockingWriteIsWhole", CHANNEL);
        });
    }

    @TestFactory
    Stream<DynamicTest> theSystemsLimitOnUnsentBytesIsKeptTo() {
        Outside.require(
                Program.of("unshare", "-Urn", "true").run().exitCode() == 0,
                "this system does not allow user namespaces");
        ScenarioRun run = new ScenarioRun(Jdk.CURRENT, false, ScenarioRun.NO_TIMER + ",batch.size=1MiB");
        run.jvm()
                .under("unshare", "-Urn")
                .after(Outside.program("ip") + " link set lo up && echo 16384 >/proc/sys/net/ipv4/tcp_notsent_lowat");
        return run.add("unsentLimit", NO_FLUSH_FELL_SHORT, SELECTOR).tests();
    }

    @TestFactory
    Stream<DynamicNode> streamsSurviveSlowPeersAndRacesWithTheTimer() {
        return onEachPlatform(platform -> {
            ScenarioRun run = platform.run("")
                    .add("idleTail", flushedBy("timer"), CHANNEL, SOCKET)
                    .batched("randomStreams", CHANNEL, SELECTOR, SOCKET)
                    .batched("concurrentWriters", CHANNEL, SOCKET)
                    .batched("stalledPeer", CHANNEL)
                    .batched("eventLoop", CHANNEL)
                    .add("reusedDescriptors", flushedBy("timer").andThen(flushedBy("close")), CHANNEL);
            if (Project.longForm()) {
                run.batched("randomStreams", TIMED_SOCKET, ASYNCHRONOUS).batched("stalledPeer", SOCKET, SELECTOR);
            }
            run.jvm().property("seeds", Project.longForm() ? 20 : 2);
            run.jvm().property("connections", Project.longForm() ? 1000 : 100);
            return platform.jdk() == Jdk.JDK11 ? run : run.batched("randomStreams", UNIX);
        });
    }

    @TestFactory
    Stream<DynamicTest> waitingForAFlushKeepsVirtualThreadsApart() {
        ScenarioRun run = new ScenarioRun(Jdk.JDK21, true, "");
        run.jvm().property("jdk.virtualThreadScheduler.parallelism", 1);
        return run.batched("gatheringNeighbours", CHANNEL).tests();
    }

    @TestFactory
    Stream<DynamicTest> waitingForAFlushLosesNoWakeUp() {
        return new ScenarioRun(Jdk.CURRENT, false, "")
                .batched("parkPermit", CHANNEL)
                .tests();
    }

    /** On JDK 11, since a later Socket loses a lock of its own in a stack overflow, with or without the agent. */
    @TestFactory
    Stream<DynamicTest> runningOutOfHeapOrStackLosesNothing() {
        ScenarioRun run = new ScenarioRun(Jdk.JDK11, false, ScenarioRun.NO_TIMER);
        run.jvm().flags("-Xmx24m");
        return run.batched("fullHeap", CHANNEL).batched("stackOverflow", SOCKET).tests();
    }

    /** Each conversation has 500 rounds. */
    @TestFactory
    Stream<DynamicTest> conversationsDoNotWaitForTheTimer() {
        ScenarioRun run = new ScenarioRun(Jdk.CURRENT, false, "");
        for (String simple : List.of("oneWrite", "headerThenBody")) {
            run.add(simple, heldAtMost(0), CHANNEL, SOCKET).add(simple + "ReaderThread", heldAtMost(0), SOCKET);
        }
        return run.add("pipelined", flushedBy("read"), CHANNEL)
                .add("pipelinedReaderThread", waitedForTheTimerAtMost(5), CHANNEL)
                .add("burstThenReaderThread", waitedForTheTimerAtMost(50), SOCKET)
                .add("replyElsewhere", waitedForTheTimerAtMost(50), CHANNEL)
                .tests();
    }

    /** Of 16 writes, a connection that knew nothing would send 4 by themselves and 12 in a batch. */
    @TestFactory
    Stream<DynamicTest> shortConnectionsGainFromEarlierOnes() {
        Consumer<Counts> underFourEach =
                counts -> assertThat(counts.writeCalls()).isBetween(200L, 200L * 4);
        return new ScenarioRun(Jdk.CURRENT, false, ScenarioRun.NO_TIMER)
                .add("shortConnections", underFourEach, CHANNEL, SOCKET)
                .tests();
    }
}
