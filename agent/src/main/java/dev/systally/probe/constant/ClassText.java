package dev.systally.probe.constant;

import dev.systally.runtime.label.FileNames;
import dev.systally.runtime.label.RouteNames;

/**
 * Picks from one class's constant pool what may name a route or a file. A large program has "max" and "mark" somewhere,
 * so a bare word counts only in a class that works with HTTP, or with files.
 */
final class ClassText {
    /** No name is longer, and a class may hold pages of text. */
    static final int LONGEST = 200;

    private static final String[] HTTP_TYPES = {
        "/Http", "/http/", "/httpserver/", "io/grpc/", "io/javalin/", "io/undertow/", "jetty/server/", "vertx/ext/web/"
    };
    private static final String[] FILE_TYPES = {"java/io/File", "java/nio/file/", "/RandomAccessFile", "DomainSocket"};

    private boolean servesHttp;
    private boolean usesFiles;

    /** Takes any text of the pool: a string, an annotation's value, or the name of a type or member. */
    void take(String text) {
        int slash = text.indexOf('/');
        if (slash == 0 || (slash > 0 && "^ \1".indexOf(text.charAt(slash - 1)) >= 0)) {
            RouteNames.learnConstant(text);
            if (FileNames.hasExtension(text)) {
                FileNames.learnConstant(text);
            } else if (slash == 0) {
                FileNames.learnPath(text);
            }
        } else if (FileNames.hasExtension(text)) {
            FileNames.learnConstant(text);
        } else if (slash > 0 && !text.endsWith(";") && !text.startsWith("(")) {
            servesHttp = servesHttp || hasAny(text, HTTP_TYPES);
            usesFiles = usesFiles || hasAny(text, FILE_TYPES);
        }
    }

    /** Ask once all the text has been taken. */
    boolean wantsStrings() {
        return servesHttp || usesFiles;
    }

    /** Takes a text that the code has as a string. */
    void takeString(String text) {
        if (servesHttp) {
            RouteNames.learnConstant(text);
        }
        if (usesFiles) {
            FileNames.learnConstant(text);
        }
    }

    private static boolean hasAny(String text, String[] parts) {
        for (String part : parts) {
            if (text.contains(part)) {
                return true;
            }
        }
        return false;
    }
}
