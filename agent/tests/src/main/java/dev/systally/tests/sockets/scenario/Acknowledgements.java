package dev.systally.tests.sockets.scenario;

import static dev.systally.tests.sockets.scenario.FlushPoints.RUN;
import static dev.systally.tests.sockets.scenario.Scenarios.background;
import static dev.systally.tests.sockets.scenario.Scenarios.check;

import dev.systally.tests.sockets.scenario.Scenarios.Scenario;
import dev.systally.tests.sockets.scenario.Scenarios.Work;
import java.io.File;
import java.io.FileOutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.nio.file.Files;
import java.util.Map;

/** Whatever could tell another process that a socket was written to must come after its bytes. */
final class Acknowledgements {
    static final Map<String, Scenario> ALL = Map.of(
            "otherSocket", Acknowledgements::otherSocket,
            "otherOutput", Acknowledgements::otherOutput);

    private Acknowledgements() {}

    private static void otherSocket(Listener listener) throws Exception {
        try (Link control = listener.connect()) {
            comesAfter(listener, "a write to another socket", () -> control.sendLines(1));
            comesAfter(
                    listener,
                    "another thread's reply",
                    () -> background(control::reply).get());
            comesAfter(listener, "another socket's close", control.sender::close);
        }
    }

    private static void otherOutput(Listener listener) throws Exception {
        File file = File.createTempFile("offsets", "");
        Pipe pipe = Pipe.open();
        try (FileOutputStream out = new FileOutputStream(file);
                Pipe.SinkChannel sink = pipe.sink()) {
            comesAfter(listener, "a pipe's write", () -> sink.write(ByteBuffer.allocate(1)));
            comesAfter(listener, "a file's write", () -> out.write(1));
            comesAfter(listener, "a sync", () -> out.getFD().sync());
            comesAfter(listener, "a delete", () -> Files.delete(file.toPath()));
        }
    }

    private static void comesAfter(Listener listener, String what, Work call) throws Exception {
        try (Link link = listener.connect()) {
            link.sender.setNoDelay(true);
            link.sendLines(RUN);
            check(!link.hasArrived(), "nothing was held before " + what);
            call.run();
            // Under a very long delay, this stalls if the call did not flush.
            Scenarios.outside(link::receiveSent);
        }
    }
}
