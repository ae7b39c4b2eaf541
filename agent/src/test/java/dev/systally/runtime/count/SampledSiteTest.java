package dev.systally.runtime.count;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import org.junit.jupiter.api.Test;

class SampledSiteTest {
    @Test
    void isTheApplicationsFirstFramePastLibrariesShadedOrNot() {
        SampledSite site = siteOf(
                "dev.systally.runtime.hook.Ledger",
                "java.io.FileOutputStream",
                "ch.qos.logback.classic.Logger",
                "acme.shaded.com.fasterxml.jackson.Generator",
                "com.acme.Orders$$SpringCGLIB$$0",
                "com.acme.reactor.Export",
                "com.acme.Main");

        assertThat(site.frame).isEqualTo("com.acme.reactor.Export.run(Source.java:42)");
        assertThat(site.application).isTrue();
        assertThat(site.stack).first().asString().startsWith("java.io.FileOutputStream");
    }

    @Test
    void isALibrarysFrameWhereThereIsNoOther() {
        SampledSite site =
                siteOf("sun.nio.ch.IOUtil", "org.apache.coyote.Request", "org.apache.Other", "java.lang.Thread");

        assertThat(site.frame).startsWith("org.apache.coyote.Request");
        assertThat(site.application).isFalse();
    }

    @Test
    void busyKeysAreBoundedAndLeaveRoomForANewOne() {
        SamplePace busy = new SamplePace();
        int samples = 0;
        for (int i = 0; i < 100_000; i++) {
            samples += busy.isDue() ? 1 : 0;
        }
        assertThat(samples).isBetween(4, 100);
        assertThat(new SamplePace().isDue()).isTrue();
    }

    private static SampledSite siteOf(String... classes) {
        return SampledSite.of(
                Arrays.stream(classes)
                        .map(name -> new StackTraceElement(name, "run", "Source.java", 42))
                        .toArray(StackTraceElement[]::new),
                null);
    }
}
