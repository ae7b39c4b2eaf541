package dev.systally.spool;

/** What one recovery does with the bytes that dead processes held for a stdout or stderr that was a pipe. */
interface ConsoleRule {
    enum Action {
        /** Write them to this process's own. */
        PRINT,
        /** Leave them in the spool for another start. */
        KEEP,
        PUT_ASIDE
    }

    Action forWriter(Invocation writer);

    /** The same for every writer. */
    final class Always implements ConsoleRule {
        private final Action action;

        Always(Action action) {
            this.action = action;
        }

        @Override
        public Action forWriter(Invocation writer) {
            return action;
        }
    }

    /** Only a restart prints them. In any other program's stdout they would be lost, and could spoil its output. */
    final class AtStart implements ConsoleRule {
        private final Invocation starting;
        private final boolean folderIsChosen;
        private final boolean agentIsInherited;

        AtStart(Invocation starting, boolean folderIsChosen, boolean agentIsInherited) {
            this.starting = starting;
            this.folderIsChosen = folderIsChosen;
            this.agentIsInherited = agentIsInherited;
        }

        @Override
        public Action forWriter(Invocation writer) {
            boolean runsProgram = starting.program != Invocation.UNKNOWN;
            if (!folderIsChosen) {
                // All of a user's JVMs share the default folder, and most commands are never run again.
                return runsProgram && writer.command == starting.command ? Action.PRINT : Action.PUT_ASIDE;
            }
            boolean other = writer.program != Invocation.UNKNOWN && writer.program != starting.program;
            return runsProgram && !(other && agentIsInherited) ? Action.PRINT : Action.KEEP;
        }
    }
}
