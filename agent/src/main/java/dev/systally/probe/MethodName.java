package dev.systally.probe;

/** A method as the {@code request.methods} option names it. */
public final class MethodName {
    private MethodName() {}

    /** The class of {@code com.acme.Outer.Inner#handle}, as the JVM spells it: {@code com/acme/Outer$Inner}. */
    public static String classOf(String method) {
        char[] name = method.substring(0, method.indexOf('#')).toCharArray();
        int segment = 0;
        for (int i = 0; i < name.length; i++) {
            if (name[i] == '.') {
                boolean nested = Character.isUpperCase(name[segment])
                        && i + 1 < name.length
                        && Character.isUpperCase(name[i + 1]);
                name[i] = nested ? '$' : '/';
                segment = i + 1;
            }
        }
        return new String(name);
    }
}
