package dev.systally.install;

import dev.systally.config.Options;
import dev.systally.control.Answer;
import dev.systally.control.Order;
import dev.systally.control.RunFolder;
import dev.systally.runtime.hook.Hooks;
import dev.systally.runtime.request.ThreadState;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import org.jspecify.annotations.Nullable;

/** Carries out each load of the agent, and its exit, one at a time. There is one of these for the life of the JVM. */
final class Orders implements Runnable {
    private static volatile @Nullable Orders instance;

    // Each load brings another. The JVM never frees one that has had a transformer, so only the first gets any.
    private final Instrumentation instrumentation;
    private final String jar;
    private volatile @Nullable Agent running;
    private volatile @Nullable RunRecorder recorder;
    private @Nullable StartWatch watch;
    private boolean exiting;
    private boolean hasFlag;

    private Orders(Instrumentation instrumentation, String jar) {
        this.instrumentation = instrumentation;
        this.jar = jar;
    }

    /** {@code late} is whether the application is already running. */
    static void take(@Nullable String argument, Instrumentation instrumentation, String jar, boolean late) {
        ThreadState.current().agent++;
        try {
            if (instance == null) {
                instance = new Orders(instrumentation, jar);
                JdkInternals.runLastAtExit(new Exit(instance));
                Hooks.atHalt = instance;
            }
            instance.take(Order.parse(argument), late);
        } finally {
            ThreadState.current().agent--;
        }
    }

    static @Nullable Agent running() {
        Orders orders = instance;
        return orders == null ? null : orders.running;
    }

    private synchronized void take(Order order, boolean late) {
        Messages.STDERR.listen();
        boolean done = false;
        StringBuilder text = new StringBuilder();
        try {
            done = carryOut(order, late, text);
        } catch (IOException | RuntimeException | LinkageError | VirtualMachineError e) {
            Messages.STDERR.accept(
                    running == null
                            ? "could not start: " + e + ". The application runs without it."
                            : "could not " + order.verb() + ": " + e);
        }
        String problems = Messages.STDERR.heard();
        if (!order.token().isEmpty()) {
            new Answer(done, text.toString(), problems).leave(order, JdkInternals.agentProperties());
        }
    }

    private boolean carryOut(Order order, boolean late, StringBuilder text) throws IOException {
        Agent agent = running;
        if (late) {
            serveNow();
        }
        if (exiting) {
            return refuse("the JVM is exiting.");
        } else if (order.verb().equals(Order.RUN)) {
            return agent != null || joinRun(new RunFolder(order.options()));
        } else if (order.verb().equals(Order.TEST)) {
            return agent != null || attach(Options.loadUnserved(""), true, false, text);
        } else if (agent != null && !late && !hasFlag && recorder != null) {
            // The command of a run has a -javaagent of its own, which must do what it does without the run.
            hasFlag = true;
            stop(agent, false);
            Messages.STDERR.divertProblems(null);
            return attach(Options.load(order.options() + "," + recorder.options()), false, true, text);
        } else if (agent != null && !late) {
            String options = order.options().isEmpty() ? "" : ", with its options " + Options.shown(order.options());
            return refuse("is already running in this JVM. The second -javaagent is ignored" + options + ".");
        } else if (order.verb().equals(Order.ATTACH)) {
            Options options = agent == null
                    ? Options.load(order.options())
                    : agent.options().with(order.options());
            return attach(options, late, true, text);
        } else if (agent == null) {
            return refuse("is not running in this JVM.");
        } else if (order.verb().equals(Order.DETACH)) {
            if (!mayUnhook(agent)) {
                return false;
            }
            boolean written = stop(agent, true);
            Messages.STDERR.announce("detached.");
            text.append("Systally has left JVM ")
                    .append(ProcessHandle.current().pid())
                    .append('.');
            return written;
        } else if (order.verb().equals(Order.REPORT)) {
            text.append(agent.reportJson());
            return true;
        }
        return refuse("version " + agent.version() + " in this JVM does not know the command " + order.verb() + ".");
    }

    /** A command's output stays its own, unless a port is asked for, whose address somebody needs at once. */
    private boolean joinRun(RunFolder folder) throws IOException {
        if (folder.isOver()) {
            return true;
        }
        RunRecorder joined = new RunRecorder(folder);
        recorder = joined;
        Options options = Options.loadUnserved(joined.options());
        boolean serves = options.port() != Options.PORT_OFF;
        Messages.STDERR.divertProblems(serves ? null : joined.notes());
        return attach(options, false, serves, new StringBuilder());
    }

    private boolean attach(Options options, boolean late, boolean announced, StringBuilder text) throws IOException {
        Agent agent = running;
        boolean done;
        if (agent != null && options.countsAs(agent.options())) {
            done = agent.change(options);
        } else {
            if (agent != null) {
                if (!mayUnhook(agent)) {
                    return false;
                }
                stop(agent, false);
                Messages.STDERR.accept("the new options change what is counted, so the counts start again from zero.");
            }
            agent = new Agent(options, Counting.start(instrumentation, options, jar, late, Messages.STDERR));
            done = start(agent, late);
        }
        if (watch == null && announced) {
            announce(agent);
        }
        for (String mistake : options.mistakes()) {
            Messages.STDERR.accept(mistake);
        }
        if (late) {
            long pid = ProcessHandle.current().pid();
            text.append("Systally " + agent.version() + " is running in JVM " + pid + ": " + agent.state());
        }
        return done && options.mistakes().isEmpty();
    }

    private static boolean mayUnhook(Agent agent) {
        return agent.endBatching()
                || refuse(
                        "batching is off, but the agent stays: a file or a socket has refused bytes that it held, and"
                                + " without it the application would take them for written. Try again once they are in, or it is closed.");
    }

    private static void announce(Agent agent) {
        Messages.STDERR.announce(agent.version() + ", " + agent.state());
    }

    /** Opens the endpoint, if it has been waiting for the application's start. */
    synchronized void serveNow() {
        endWatch(true);
    }

    private void endWatch(boolean serves) {
        StartWatch waiting = watch;
        watch = null;
        if (waiting != null && running != null) {
            waiting.stop();
            if (serves) {
                running.serve();
            }
            announce(running);
        }
    }

    String jar() {
        return jar;
    }

    private boolean start(Agent agent, boolean late) {
        try {
            boolean done = agent.start(late);
            if (late || agent.options().port() == Options.PORT_OFF) {
                done &= agent.serve();
            } else {
                StartWatch waiting = new StartWatch(instrumentation, this);
                waiting.start();
                watch = waiting;
            }
            running = agent;
            if (recorder != null) {
                recorder.follow(agent);
            }
            return done;
        } finally {
            if (running == null) {
                stop(agent, false);
            }
        }
    }

    private boolean stop(Agent agent, boolean withExitFiles) {
        try {
            agent.quiesce();
            return !withExitFiles || writeExitFiles(agent);
        } finally {
            if (recorder != null) {
                recorder.follow(null);
            }
            agent.stopCounting();
            running = null;
        }
    }

    /** The classes stay as they are: restoring them would only make the exit slower. */
    synchronized void exit() {
        exiting = true;
        if (running != null) {
            try {
                // However short a run is, it has its line. A port would take a quarter as long as the start, for
                // nobody.
                endWatch(false);
            } finally {
                running.quiesce();
                writeExitFiles(running);
            }
        }
    }

    private boolean writeExitFiles(Agent agent) {
        if (recorder != null) {
            recorder.finish();
        }
        return agent.writeExitFiles();
    }

    /** At {@link Runtime#halt}, which runs no shutdown hook. */
    @Override
    public void run() {
        Agent agent = running;
        if (agent != null) {
            agent.halting();
        }
        if (recorder != null) {
            recorder.halting();
        }
    }

    private static boolean refuse(String reason) {
        Messages.STDERR.accept(reason);
        return false;
    }
}
