package dev.systally.probe;

import dev.systally.runtime.jvm.FieldCache;
import dev.systally.runtime.jvm.FieldPlace;
import dev.systally.runtime.jvm.WeakClass;
import java.lang.instrument.Instrumentation;
import java.lang.ref.WeakReference;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reaches the fields and methods of a framework that we cannot link against. What is looked up is kept with the class
 * it was found in, so an undeployed application is still collected.
 */
public final class Members {
    static volatile @Nullable Instrumentation instrumentation;

    private static final ClassValue<WeakClass> WEAK = new ClassValue<>() {
        @Override
        protected WeakClass computeValue(Class<?> type) {
            return new WeakClass(type);
        }
    };

    private Members() {}

    /** A field, by the first of these names that the object's class or a superclass has. */
    public static FieldReader field(String... names) {
        return new FieldReader(names, true);
    }

    /** The same, but an object that has no such field gives null. */
    public static FieldReader fieldIfPresent(String... names) {
        return new FieldReader(names, false);
    }

    /** A method of any visibility. Its parameters must be JDK types. */
    public static MethodCaller method(String name, Class<?>... parameters) {
        return new MethodCaller(name, parameters, true);
    }

    /** The same, but an object that has no such method gives null. */
    public static MethodCaller methodIfPresent(String name, Class<?>... parameters) {
        return new MethodCaller(name, parameters, false);
    }

    /** Opens the package of a named module, such as the JDK's, to the agent's own loader and to nothing else. */
    public static <T extends AccessibleObject> T opened(T member, Class<?> declarer) {
        Module ours = Members.class.getModule();
        // JDK 11 says that its packages are open, and prints a warning when that is used.
        if (declarer.getModule().isNamed()) {
            Map<String, Set<Module>> opens = Map.of(declarer.getPackageName(), Set.of(ours));
            Objects.requireNonNull(instrumentation)
                    .redefineModule(declarer.getModule(), Set.of(), Map.of(), opens, Set.of(), Map.of());
        }
        member.setAccessible(true);
        return member;
    }

    /** Reads one field of any object that has it. Keep it in a static final field. */
    public static final class FieldReader extends FieldCache {
        private final FieldFinder finder;

        private FieldReader(String[] names, boolean required) {
            finder = new FieldFinder(names, required);
        }

        @Override
        protected @Nullable Object lookUp(Object object) throws IllegalAccessException {
            Object found = finder.get(object.getClass());
            if (found instanceof Field) {
                return ((Field) found).get(object);
            }
            offer((FieldPlace) found);
            return ((FieldPlace) found).read(object);
        }
    }

    /** Gives a {@link FieldPlace}, or the field where that does not suit it. */
    private static final class FieldFinder extends ClassValue<Object> {
        private final String[] names;
        private final boolean required;

        FieldFinder(String[] names, boolean required) {
            this.names = names.clone();
            this.required = required;
        }

        @Override
        protected Object computeValue(Class<?> type) {
            for (String name : names) {
                for (Class<?> declarer = type; declarer != null; declarer = declarer.getSuperclass()) {
                    for (Field field : declarer.getDeclaredFields()) {
                        if (field.getName().equals(name)) {
                            return FieldPlace.suits(field)
                                    ? new FieldPlace(WEAK.get(type), field)
                                    : opened(field, declarer);
                        }
                    }
                }
            }
            if (required) {
                throw new IllegalStateException(type.getName() + " has no field " + names[0]);
            }
            return new FieldPlace(WEAK.get(type), null);
        }
    }

    /** Calls one method of any object that has it. */
    public static final class MethodCaller extends ClassValue<@Nullable Method> {
        private static final Object[] NONE = {};

        private final String name;
        private final Class<?>[] parameters;
        private final boolean required;

        /** Most callers only ever meet one class. */
        private volatile @Nullable First first;

        private MethodCaller(String name, Class<?>[] parameters, boolean required) {
            this.required = required;
            this.name = name;
            this.parameters = parameters.clone();
        }

        public @Nullable Object of(@Nullable Object object) throws ReflectiveOperationException {
            return of(object, NONE);
        }

        public @Nullable Object of(@Nullable Object object, Object... arguments) throws ReflectiveOperationException {
            Method method = object == null ? null : methodOf(object.getClass());
            return method == null ? null : method.invoke(object, arguments);
        }

        private @Nullable Method methodOf(Class<?> type) {
            First known = first;
            if (known != null && known.get() == type) {
                return known.method.get();
            }
            Method method = get(type);
            if (known == null) {
                first = new First(type, method);
            } else {
                known.yieldTo(type);
            }
            return method;
        }

        @Override
        protected @Nullable Method computeValue(Class<?> type) {
            try {
                for (Class<?> declarer = type; declarer != null; declarer = declarer.getSuperclass()) {
                    for (Method method : declarer.getDeclaredMethods()) {
                        if (method.getName().equals(name) && Arrays.equals(method.getParameterTypes(), parameters)) {
                            return opened(method, declarer);
                        }
                    }
                }
                Method inherited = type.getMethod(name, parameters);
                return opened(inherited, inherited.getDeclaringClass());
            } catch (NoSuchMethodException e) {
                if (required) {
                    throw new IllegalStateException(type.getName() + " has no method " + name, e);
                }
                return null;
            }
        }
    }

    /** A class and its method, which the class keeps alive through the {@link ClassValue}. */
    private static final class First extends WeakClass {
        final WeakReference<@Nullable Method> method;

        First(Class<?> type, @Nullable Method method) {
            super(type);
            this.method = new WeakReference<>(method);
        }
    }
}
