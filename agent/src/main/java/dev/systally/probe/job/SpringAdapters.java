package dev.systally.probe.job;

import dev.systally.probe.Members;
import dev.systally.probe.Members.FieldReader;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import org.jspecify.annotations.Nullable;

/** Looks through the objects that Spring puts between a container or a scheduler and the application's method. */
final class SpringAdapters {
    private static final FieldReader METHOD = Members.fieldIfPresent("method", "methodObject");
    private static final FieldReader BEAN_TYPE = Members.fieldIfPresent("beanType");
    private static final FieldReader TARGET = Members.fieldIfPresent("target", "targetObject");
    private static final FieldReader DELEGATES_METHOD = Members.fieldIfPresent("defaultListenerMethod");
    private static final FieldReader DELEGATE = Members.fieldIfPresent(
            "handlerMethod", "handlerAdapter", "invokerHandlerMethod", "methodInvoker", "delegate");

    private SpringAdapters() {}

    static boolean isSprings(Object object) {
        return object.getClass().getName().startsWith("org.springframework.");
    }

    /** The method that it calls by reflection, if there is just one. */
    static @Nullable Method boundMethod(Object adapter) throws IllegalAccessException {
        Object method = METHOD.of(adapter);
        return method instanceof Method ? (Method) method : null;
    }

    /** Beans that inherit one method are still told apart. */
    static Class<?> beanType(Object adapter, Method bound) throws IllegalAccessException {
        Object target = TARGET.of(adapter);
        Object type = target == null ? BEAN_TYPE.of(adapter) : target.getClass();
        return type instanceof Class && !Proxy.isProxyClass((Class<?>) type)
                ? (Class<?>) type
                : bound.getDeclaringClass();
    }

    static @Nullable Object delegate(Object adapter) throws IllegalAccessException {
        return DELEGATE.of(adapter);
    }

    static String delegatesMethod(Object adapter, String otherwise) throws IllegalAccessException {
        Object name = DELEGATES_METHOD.of(adapter);
        return name == null ? otherwise : name.toString();
    }
}
