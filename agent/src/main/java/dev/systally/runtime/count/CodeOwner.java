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
