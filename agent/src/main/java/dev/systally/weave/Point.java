package dev.systally.weave;

import org.jspecify.annotations.Nullable;

/**
 * A place for advice: the body of a method, or the calls that it makes to another. A method is given by its name, which
 * may go on with the start of its descriptor, as in {@code write([B}. Without that, every overload is meant.
 */
public final class Point {
    /** In place of an argument's index, at a call in an instance method: the object that makes the call. */
    public static final int CALLER = -1;

    /** Such as {@code org/apache/coyote/Request}, without any prefix that shading adds. */
    public final String className;

    final String method;
    final @Nullable String callee;
    final int[] arguments;

    private Point(String className, String method, @Nullable String callee, int[] arguments) {
        this.className = className;
        this.method = method;
        this.callee = callee;
        this.arguments = arguments.clone();
    }

    /** The advice gets the method's receiver and up to three of its arguments. */
    public static Point method(String className, String method, int... arguments) {
        return new Point(className, method, null, arguments);
    }

    /** The advice gets the callee's receiver and up to three of its arguments. The method may be {@code *}. */
    public static Point call(String className, String method, String callee, int... arguments) {
        return new Point(className, method, callee, arguments);
    }

    /** The descriptor, which must have been given whole, as a library under this prefix spells it. */
    public String descriptor(String shading) {
        String library = "L" + className.substring(0, className.lastIndexOf('/') + 1);
        return method.substring(method.indexOf('(')).replace(library, "L" + shading + library.substring(1));
    }

    @Override
    public String toString() {
        return className.replace('/', '.') + "." + method + (callee == null ? "" : " calling " + callee);
    }
}
