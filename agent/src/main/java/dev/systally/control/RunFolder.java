package dev.systally.control;

import java.io.File;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The private folder through which {@code run} and its JVMs talk. A JVM's files are named for its start and its process
 * id. It uses java.io alone, since java.nio would have the JDK read settings that the application has yet to make.
 */
public final class RunFolder {
    private static final String NOTES = ".notes";

    private final File folder;

    public RunFolder(String path) {
        folder = new File(path);
    }

    /** The options for every JVM. They are kept out of JAVA_TOOL_OPTIONS, which each JVM prints. */
    public File options() {
        return new File(folder, "options");
    }

    /** Exists once the command has ended, and asks the JVMs that it left running for their reports. */
    public File ended() {
        return new File(folder, "ended");
    }

    /** A JVM may outlive the command, as a build's daemon does, and start more. */
    public boolean isOver() {
        return ended().exists() || !folder.exists();
    }

    public JvmFiles filesOf(long startMillis, long pid) {
        return new JvmFiles(new File(folder, startMillis + "-" + pid).getPath());
    }

    /** In the order in which they started. */
    public List<JvmFiles> jvms() {
        String[] names = folder.list();
        List<JvmFiles> jvms = new ArrayList<>();
        if (names != null) {
            Arrays.sort(names);
            for (String name : names) {
                if (name.endsWith(NOTES)) {
                    String stem = name.substring(0, name.length() - NOTES.length());
                    jvms.add(new JvmFiles(new File(folder, stem).getPath()));
                }
            }
        }
        return jvms;
    }

    /** What one JVM leaves. */
    public static final class JvmFiles {
        private final String stem;

        private JvmFiles(String stem) {
            this.stem = stem;
        }

        /** 0 where the launcher could not tell it. */
        public long pid() {
            String pid = stem.substring(stem.lastIndexOf('-') + 1);
            return pid.matches("\\d{1,18}") ? Long.parseLong(pid) : 0;
        }

        /** Its main class or jar, then a line for each problem. The launcher writes one too if the agent cannot run. */
        public File notes() {
            return new File(stem + NOTES);
        }

        /** The JSON report of its whole life. */
        public File report() {
            return new File(stem + ".json");
        }

        /** The latest report of a JVM that has not exited, or that was killed. */
        public File checkpoint() {
            return new File(stem + ".checkpoint");
        }

        /** Exists once the checkpoint covers all the time up to the command's end. */
        public File left() {
            return new File(stem + ".left");
        }

        /** Where a report is written before it is renamed. */
        public File draft() {
            return new File(stem + ".draft");
        }
    }
}
