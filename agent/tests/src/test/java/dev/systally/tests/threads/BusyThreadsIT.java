package dev.systally.tests.threads;

import static org.assertj.core.api.Assertions.assertThat;

import dev.systally.tests.fixture.EachJdk;
import dev.systally.tests.fixture.Jdk;
import dev.systally.tests.fixture.Jvm;
import java.util.Map;

class BusyThreadsIT {
    @EachJdk
    void noThreadIsTakenForAnother(Jdk jdk) {
        String busy = Busy.class.getName();
        Map<String, Long> writes = Jvm.main(Busy.class)
                .on(jdk)
                .flags("--add-opens=java.base/java.lang=ALL-UNNAMED")
                .agent("request.methods=" + String.join("+", busy + "#early", busy + "#late", busy + "#forgetful"))
                .run()
                .succeeded()
                .metrics()
                .countBy("route", "systally_syscalls_total", "syscall", "write", "kind", "file");

        writes.remove("(agent)");
        long half = Busy.THREADS / 2L * Busy.RECORDS;
        assertThat(writes)
                .isEqualTo(Map.of("Busy#early", half, "Busy#late", half, "Busy#forgetful", 2L * Busy.RECORDS));
    }
}
