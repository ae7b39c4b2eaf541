package dev.systally.tests.threads;

/** Uses no other thread. */
public final class Empty {
    private Empty() {}

    public static void main(String[] args) {}
}
