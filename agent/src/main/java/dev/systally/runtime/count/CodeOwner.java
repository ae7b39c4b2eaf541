package dev.systally.runtime.count;

import dev.systally.runtime.label.Vocabulary;

/** Tells from a class's name whose code it is. Whatever is not known here is taken for the application's. */
public final class CodeOwner {
    private static final String[] JDK = {"java.", "javax.", "jdk.", "sun.", "com.sun."};

    private static final String[] LIBRARIES = {
        "jakarta.",
        "kotlin.",
        "kotlinx.",
        "scala.",
        "groovy.",
        "clojure.",
        "akka.",
        "reactor.",
        "okhttp3.",
        "okio.",
        "retrofit2.",
        "feign.",
        "freemarker.",
        "oracle.",
        "redis.clients.",
        "software.amazon.",
        "ch.qos.",
        "co.elastic.clients.",
        "com.alibaba.druid.",
        "com.amazonaws.",
        "com.azure.",
        "com.clickhouse.client.",
        "com.clickhouse.jdbc.",
        "com.codahale.",
        "com.datastax.",
        "com.fasterxml.",
        "com.github.benmanes.",
        "com.github.jasync.",
        "com.google.api.",
        "com.google.cloud.",
        "com.google.common.",
        "com.google.gson.",
        "com.google.protobuf.",
        "com.ibm.db2.",
        "com.linecorp.armeria.",
        "com.lmax.",
        "com.microsoft.sqlserver.",
        "com.mongodb.",
        "com.mysql.",
        "com.ongres.",
        "com.opencsv.",
        "com.p6spy.",
        "com.querydsl.",
        "com.rabbitmq.",
        "com.zaxxer.",
        "datadog.trace.",
        "dev.failsafe.",
        "io.asyncer.",
        "dev.systally.junit.",
        "io.dropwizard.",
        "io.ebean.",
        "io.github.resilience4j.",
        "io.grpc.",
        "io.javalin.",
        "io.lettuce.",
        "io.micrometer.",
        "io.micronaut.",
        "io.nats.",
        "io.netty.",
        "io.opentelemetry.",
        "io.quarkus.",
        "io.r2dbc.",
        "io.reactivex.",
        "io.sentry.",
        "io.smallrye.",
        "io.undertow.",
        "io.valkey.",
        "io.vertx.",
        "net.bytebuddy.",
        "net.logstash.",
        "net.spy.",
        "net.ttddyy.",
        "org.apache.",
        "org.aspectj.",
        "org.asynchttpclient.",
        "org.bson.",
        "org.codehaus.",
        "org.eclipse.",
        "org.elasticsearch.client.",
        "org.glassfish.",
        "org.h2.",
        "org.hibernate.",
        "org.hsqldb.",
        "org.jacoco.",
        "org.jboss.",
        "org.jdbi.",
        "org.jetbrains.exposed.",
        "org.jooq.",
        "org.junit.",
        "org.mariadb.",
        "org.mybatis.",
        "org.neo4j.driver.",
        "org.opensearch.client.",
        "org.postgresql.",
        "org.redisson.",
        "org.slf4j.",
        "org.springframework.",
        "org.sqlite.",
        "org.thymeleaf.",
        "org.wildfly.",
        "org.xnio.",
        "org.yaml."
    };

    /** Parts of the names that frameworks give the classes which they generate in the application's packages. */
    private static final String[] GENERATED = {
        "$Proxy",
        "$$Lambda",
        "CGLIB$$",
        "$HibernateProxy",
        "$ByteBuddy$",
        "_$$_",
        "$$$view",
        "_Accessor_",
        "_ClientProxy",
        "_Subclass",
        "$quarkusrestinvoker$",
        "$Definition$"
    };

    /** Foundations that publish whole servers as well as libraries. */
    private static final String[] FOUNDATIONS = {"org.apache.", "org.eclipse."};

    /** Those of their projects that only ever run inside an application. */
    private static final String FOUNDATIONS_LIBRARIES =
            " catalina commons coyote el hc http jasper jdt jetty juli log4j"
                    + " logging lucene microprofile naming persistence tomcat xerces ";

    private CodeOwner() {}

    /** Whether a package's code may name the routes and files of this process. It ends in a dot. */
    public static boolean mayChooseNames(String packageName) {
        for (String foundation : FOUNDATIONS) {
            if (packageName.startsWith(foundation) && packageName.length() > foundation.length()) {
                int end = packageName.indexOf('.', foundation.length());
                return !Vocabulary.isAmong(packageName.substring(foundation.length(), end), FOUNDATIONS_LIBRARIES);
            }
        }
        return !isJdk(packageName) && !isLibrary(packageName) && !packageName.equals("dev.systally.launch.");
    }

    /** Whether a class is neither the JDK's nor a well-known library's. */
    public static boolean isApplications(String className) {
        return !isJdk(className) && !isLibrary(className);
    }

    /** Whether the application's own code, and not a library's, called the innermost method of this name. */
    public static boolean isCalledByApplication(StackTraceElement[] frames, String method) {
        boolean inside = false;
        for (StackTraceElement frame : frames) {
            if (frame.getMethodName().equals(method) && isLibrary(frame.getClassName())) {
                inside = true;
            } else if (inside && !isJdk(frame.getClassName())) {
                return !isLibrary(frame.getClassName());
            }
        }
        return false;
    }

    /** Under a SecurityManager, the frames of a hook have AccessController's among them. */
    static boolean isAgent(String name) {
        return name.startsWith("dev.systally.runtime.")
                || name.startsWith("dev.systally.probe.")
                || name.startsWith("java.systally.")
                || name.equals("java.security.AccessController");
    }

    static boolean isJdk(String name) {
        for (String prefix : JDK) {
            if (name.startsWith(prefix)) {
                return true;
            }
        }
        return false;
    }

    /** Whether somebody can change this frame's source. A proxy has none. */
    static boolean isWrittenByApplication(StackTraceElement frame) {
        String name = frame.getClassName();
        if (!isApplications(name) || isAgent(name) || frame.getMethodName().startsWith("$$_hibernate_")) {
            return false;
        }
        for (String mark : GENERATED) {
            if (name.contains(mark)) {
                return false;
            }
        }
        return true;
    }

    static boolean isLibrary(String name) {
        for (String prefix : LIBRARIES) {
            int at = name.indexOf(prefix);
            // A shaded copy keeps its name behind another. One word would match too much: com.acme.reactor.Core.
            boolean shaded = at > 0 && name.charAt(at - 1) == '.' && prefix.indexOf('.') < prefix.length() - 1;
            if (at == 0 || shaded) {
                return true;
            }
        }
        return false;
    }
}
