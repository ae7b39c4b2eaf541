package dev.systally.tests.files;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Programs whose disk, the folder {@code small}, runs out. Each leaves what it met in {@code outcomes}. */
public final class FullDisk {
    static final int LINES = 3000;

    private final Path folder;
    private final Path data;
    private final Board board;
    private final Properties outcomes = new Properties();
    private final FileOutputStream filler;
    private final FileOutputStream out;

    private FullDisk(Path folder) throws IOException {
        this.folder = folder;
        this.data = folder.resolve("small/data");
        this.board = new Board(folder);
        this.filler = new FileOutputStream(folder.resolve("small/filler").toFile());
        this.out = new FileOutputStream(data.toFile());
        // The classes that the programs need load now, since to open one is a barrier.
        note("start", () -> Lines.line(0));
    }

    /** The arguments are a folder, and the name of a program. */
    public static void main(String[] arguments) throws Exception {
        FullDisk program = new FullDisk(Path.of(arguments[0]));
        switch (arguments[1]) {
            case "writeUntilRefused":
                program.writeUntilRefused();
                break;
            case "reply":
                program.reply();
                break;
            case "closeInAHook":
                program.closeInAHook();
                break;
            default:
                program.waitToBeTurnedOff();
        }
    }

    private void writeUntilRefused() throws IOException {
        long accepted = 0;
        try {
            for (byte[] row = new byte[64]; ; accepted += row.length) {
                out.write(row);
            }
        } catch (IOException full) {
            outcomes.put("missing", Long.toString(accepted - Files.size(data)));
        }
        save();
    }

    /** Two threads write to one journal, and each then answers its own client. */
    private void reply() throws Exception {
        ExecutorService second = Executors.newSingleThreadExecutor();
        try (ServerSocket server = new ServerSocket(0, 5, InetAddress.getLoopbackAddress());
                Socket one = new Socket(server.getInetAddress(), server.getLocalPort());
                Socket other = new Socket(server.getInetAddress(), server.getLocalPort())) {
            OutputStream toOne = one.getOutputStream();
            OutputStream toOther = other.getOutputStream();
            Lines.write(out, 0, LINES / 2);
            second.submit(() -> note("write", () -> Lines.write(out, LINES / 2, LINES)))
                    .get();
            fill();
            note("reply", () -> toOne.write(1));
            second.submit(() -> note("other reply", () -> toOther.write(1))).get();
            note("apology", () -> toOne.write(0));
            note("write while full", () -> Lines.write(out, LINES, LINES + 1));
            note("sync while full", out.getFD()::sync);
            filler.getChannel().truncate(0);
            note("write with room", () -> Lines.write(out, LINES, LINES + 1));
            note("close", out::close);
        } finally {
            second.shutdown();
        }
        outcomes.put("whole", Boolean.toString(Files.readString(data).equals(Lines.text(LINES + 1))));
        save();
    }

    private void closeInAHook() throws IOException {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            // The test lets it go on once the agent's own hook has tried to flush.
            board.pause();
            note("sync", () -> out.getFD().sync());
            note("close", out::close);
            note("save", this::save);
        }));
        Lines.write(out, 0, LINES);
        fill();
    }

    private void waitToBeTurnedOff() throws IOException {
        Lines.write(out, 0, LINES);
        fill();
        board.pause();
        note("close", out::close);
        save();
        board.pause();
    }

    /** Large writes to another file, which flush nothing. */
    private void fill() {
        note("fill", () -> {
            for (byte[] block = new byte[1 << 20]; ; ) {
                filler.write(block);
            }
        });
    }

    private void note(String step, Scene.Action action) {
        try {
            action.run();
            outcomes.put(step, "ok");
        } catch (Exception e) {
            outcomes.put(step, String.valueOf(e.getMessage()));
        }
    }

    private void save() throws IOException {
        try (var file = Files.newBufferedWriter(folder.resolve("outcomes"))) {
            outcomes.store(file, null);
        }
    }
}
