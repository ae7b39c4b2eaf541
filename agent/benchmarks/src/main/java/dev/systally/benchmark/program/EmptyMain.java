package dev.systally.benchmark.program;

/** All of its running time is the start-up of the JVM and its agents. */
public final class EmptyMain {
    private EmptyMain() {}

    public static void main(String[] args) {}
}
