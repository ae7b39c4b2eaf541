package dev.systally.tests.loggers;

import ch.qos.logback.core.rolling.TriggeringPolicyBase;
import java.io.File;

/** Rolls a Logback file over by count, because the size policy looks at the file only now and then. */
public final class EveryFewLines<E> extends TriggeringPolicyBase<E> {
    private int lines;

    @Override
    public boolean isTriggeringEvent(File activeFile, E event) {
        return ++lines % 700 == 0;
    }
}
