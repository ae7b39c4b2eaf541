package dev.systally.runtime.count;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URL;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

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

    @ParameterizedTest
    @ValueSource(
            strings = {
                "org.apache.catalina.core.ApplicationFilterChain.doFilter com.acme.RequestId.withId com.acme.Base.doFilter",
                "org.aspectj.JoinPoint.proceed com.acme.Timed.lambda$around$0 io.micrometer.Timer.record com.acme.Timed.around",
                "okhttp3.internal.http.RealInterceptorChain.proceed com.acme.Auth.intercept",
                "org.springframework.http.client.InterceptingClientHttpRequest$Execution.execute com.acme.Api.lambda$new$0",
                "java.lang.reflect.Method.invoke com.acme.Retrying.invoke jdk.proxy2.$Proxy7.find",
                "org.eclipse.jetty.server.Handler$Wrapper.handle com.acme.Cors.handle",
                "com.acme.Order$HibernateProxy$x1.getTotal",
                "com.acme.Orders_ClientProxy.list"
            })
    void passesOverAFrameThatOnlyPassesTheCallOn(String relay) {
        String caller = relay.contains("Proxy") ? "" : " org.springframework.Caller.call";

        assertThat(site("org.postgresql.Driver.read " + relay + caller + " com.acme.Orders.list").frame)
                .startsWith("com.acme.Orders.list(");
    }

    @ParameterizedTest
    @CsvSource({
        "file:/app/target/classes/, com.acme.export.Zips",
        "file:/tomcat/webapps/shop/WEB-INF/classes/, com.acme.export.Zips",
        "jar:file:/app.jar!/BOOT-INF/classes!/, com.acme.export.Zips",
        "jar:file:/app.jar!/BOOT-INF/lib/shop.jar!/, net.little.Zip",
        "file:/app/lib/shop.jar, net.little.Zip"
    })
    void passesOverAnUnknownLibraryWhereTheApplicationIsKnown(URL location, String blamed) {
        HomePackages.loaded("com.acme.shop.Main", location);
        try {
            String outer = " io.little.Router.route com.acme.shop.Main.main";
            assertThat(site("java.io.File.length net.little.Zip.add com.acme.export.Zips.pack" + outer).frame)
                    .startsWith(blamed);
            assertThat(site("java.io.File.length net.little.Zip.sweep java.lang.Thread.run").frame)
                    .startsWith("net.little.Zip");
        } finally {
            HomePackages.reset();
        }
    }

    @Test
    void aFilterIsToBlameForItsOwnCallsAlone() {
        String filter = " com.acme.RequestId.doFilter org.apache.catalina.core.ApplicationFilterChain.doFilter";

        assertThat(site("redis.clients.jedis.Jedis.get" + filter).frame).startsWith("com.acme.RequestId.doFilter(");
        assertThat(site("org.apache.coyote.Response.flush org.apache.catalina.Chain.doFilter" + filter).frame)
                .startsWith("org.apache.coyote.Response.flush(");
    }

    @Test
    void namesTheGetterOfALazyEntityThatASerialiserCalled() {
        SampledSite site = site("org.hibernate.Loader.load com.acme.Customer$HibernateProxy$x1.getName"
                + " java.lang.reflect.Method.invoke com.fasterxml.jackson.Writer.write");

        assertThat(site.frame).isEqualTo("com.acme.Customer.getName(Customer.java)");
    }

    @Test
    void keepsWhereTheCallEntersEachLibraryAndTheApplicationsCallers() {
        String deep = " org.postgresql.core.Stream.read".repeat(9) + " org.postgresql.core.Executor.execute"
                + " org.hibernate.collection.Bag.load".repeat(9) + " org.hibernate.collection.Bag.size"
                + " java.util.Stream.next".repeat(9);
        String outer = " org.springframework.Proxy.call".repeat(9) + " com.acme.Controller.list org.apache.Tomcat.run";

        assertThat(site("sun.nio.ch.Net.read" + deep + " com.acme.Orders.sum" + outer).stack)
                .map(frame -> frame.replaceAll("\\(.*", ""))
                .containsSubsequence(
                        "sun.nio.ch.Net.read",
                        "org.postgresql.core.Executor.execute",
                        "org.hibernate.collection.Bag.size",
                        "com.acme.Orders.sum")
                .doesNotContain("org.hibernate.collection.Bag.load")
                .endsWith("...", "com.acme.Controller.list");
    }

    @Test
    void theCallersOfOneMethodHaveTheirOwnPathsAndARecursionHasOne() {
        String query = "org.postgresql.Driver.read com.acme.Dao.query";

        assertThat(site(query + " com.acme.Orders.count").callPath)
                .isNotEqualTo(site(query + " com.acme.Orders.list").callPath);
        assertThat(site(query + " com.acme.Tree.walk").callPath)
                .isEqualTo(site(query + " com.acme.Tree.walk".repeat(3)).callPath);
    }

    /** Methods by their whole names, innermost first. */
    private static SampledSite site(String methods) {
        return SampledSite.of(
                Arrays.stream(methods.split(" "))
                        .map(name -> new StackTraceElement(
                                name.substring(0, name.lastIndexOf('.')),
                                name.substring(name.lastIndexOf('.') + 1),
                                "Source.java",
                                42))
                        .toArray(StackTraceElement[]::new),
                null);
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
