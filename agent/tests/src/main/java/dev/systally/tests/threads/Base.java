package dev.systally.tests.threads;

/** Holds a method that {@link Consumer} only inherits. */
abstract class Base {
    final void inherited() {
        Journal.writeOne();
    }
}
