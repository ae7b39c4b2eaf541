package dev.systally.tests.counting;

import static org.assertj.core.api.Assertions.assertThat;

import dev.systally.tests.fixture.EachJdk;
import dev.systally.tests.fixture.Finished;
import dev.systally.tests.fixture.Jdk;
import dev.systally.tests.fixture.Jvm;
import dev.systally.tests.fixture.Strace;
import java.util.Map;

class StartsIT {
    private static final String COUNTER = "systally_syscalls_total";

    @EachJdk
    void threadsChildrenAndYieldsAgreeWithStrace(Jdk jdk) {
        String name = Starter.class.getName();
        Finished run = Jvm.main(Starter.class)
                .on(jdk)
                .flags("-XX:+UnlockDiagnosticVMOptions", "-XX:+BytecodeVerificationLocal")
                .property("jdk.virtualThreadScheduler.parallelism", 16)
                .agent("port=off,batch=all,request.methods=" + name + "#onPlatform+" + name + "#onVirtual")
                .strace("%file", "%process", "sched_yield")
                .run()
                .succeeded();
        long main = run.strace()
                .where(call -> call.path().equals("start"))
                .calls()
                .get(0)
                .thread();
        Strace traced = run.strace().where(call -> call.thread() == main).between("start", "end");

        Map<String, Long> counted = run.metrics().countBy("syscall", COUNTER, "route", "Starter#onPlatform");
        assertThat(counted.get("clone")).isEqualTo(traced.count("clone")).isGreaterThan(Starter.THREADS);
        assertThat(counted.getOrDefault("vfork", 0L))
                .isEqualTo(traced.count("vfork"))
                .isEqualTo(jdk == Jdk.JDK11 ? Starter.CHILDREN : 0);
        // The JVM yields too, when it meets one of its own locks.
        assertThat(counted.get("sched_yield"))
                .isEqualTo(Starter.YIELDS)
                .isLessThanOrEqualTo(traced.count("sched_yield"));

        if (jdk == Jdk.JDK21 || jdk == Jdk.JDK25) {
            Map<String, Long> virtual = run.metrics().countBy("syscall", COUNTER, "route", "Starter#onVirtual");
            assertThat(virtual).doesNotContainKey("sched_yield");
            // The first virtual thread brings a helper thread of the JDK's.
            assertThat(virtual.get("clone")).isBetween((long) Starter.VIRTUAL_THREADS, Starter.VIRTUAL_THREADS + 2L);
            assertThat(run.metrics().syscalls("route", "(background)", "syscall", "clone"))
                    .as("carriers")
                    .isGreaterThan(1);
        }
    }
}
