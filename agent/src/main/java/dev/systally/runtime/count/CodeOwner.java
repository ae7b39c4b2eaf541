package dev.systally.runtime.count;

/** Tells from a class's name whose code it is. Whatever is not known here is taken for the application's. */
final class CodeOwner {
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
        "com.amazonaws.",
        "com.codahale.",
        "com.datastax.",
        "com.fasterxml.",
        "com.google.common.",
        "com.google.gson.",
        "com.google.protobuf.",
        "com.lmax.",
        "com.microsoft.sqlserver.",
        "com.mongodb.",
        "com.mysql.",
        "com.opencsv.",
        "com.rabbitmq.",
        "com.zaxxer.",
        "io.dropwizard.",
        "io.grpc.",
        "io.javalin.",
        "io.lettuce.",
        "io.micrometer.",
        "io.micronaut.",
        "io.netty.",
        "io.opentelemetry.",
        "io.quarkus.",
        "io.r2dbc.",
        "io.reactivex.",
        "io.smallrye.",
        "io.undertow.",
        "io.vertx.",
        "net.bytebuddy.",
        "net.logstash.",
        "org.apache.",
        "org.aspectj.",
        "org.codehaus.",
        "org.eclipse.",
        "org.glassfish.",
        "org.h2.",
        "org.hibernate.",
        "org.jacoco.",
        "org.jboss.",
        "org.jooq.",
        "org.mariadb.",
        "org.mybatis.",
        "org.postgresql.",
        "org.slf4j.",
        "org.springframework.",
        "org.sqlite.",
        "org.thymeleaf.",
        "org.wildfly.",
        "org.xnio.",
        "org.yaml."
    };

    private CodeOwner() {}

    /** Under a SecurityManager, the frames of a hook have AccessController's among them. */
    static boolean isAgent(String name) {
        return name.startsWith("dev.systally.runtime.")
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

    /** A proxy, which has no source for anyone to change. */
    static boolean isGenerated(String name) {
        return name.contains("CGLIB$$") || name.contains("$Proxy") || name.contains("$$Lambda");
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
