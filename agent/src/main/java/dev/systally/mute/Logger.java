package dev.systally.mute;

/** Drops everything. The agent tells of a failed push itself, in words that hold no secret. */
public final class Logger {
    private final String name;

    private Logger(String name) {
        this.name = name;
    }

    public static Logger getLogger(String name) {
        return new Logger(name);
    }

    public String getName() {
        return name;
    }

    public boolean isLoggable(Level level) {
        return false;
    }

    public void log(Level level, String message) {}

    public void log(Level level, String message, Throwable thrown) {}

    public void warning(String message) {}

    public void info(String message) {}

    public void fine(String message) {}
}
