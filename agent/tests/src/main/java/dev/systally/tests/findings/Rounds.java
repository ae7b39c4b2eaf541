package dev.systally.tests.findings;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

/** Calls each request of each set of habits many times. {@code -Dfixed=true} applies the fixes that the findings name. */
public final class Rounds {
    static final int ROUNDS = 25;

    /** Stack samples are rationed by the second, so on a fast machine the first routes would use them all up. */
    private static final long PAUSE_MILLIS = Boolean.getBoolean("paced") ? 300 : 0;

    private static final List<Class<?>> SETS =
            List.of(Habits.class, FileHabits.class, StartHabits.class, LibraryHabits.class, Innocents.class);

    private Rounds() {}

    public static void main(String[] args) throws ReflectiveOperationException, InterruptedException {
        System.setProperty("java.awt.headless", "true");
        for (Thread thread : Thread.getAllStackTraces().keySet()) {
            if (thread.getName().contains("datagram-start")) {
                thread.join();
            }
        }
        for (Class<?> set : SETS) {
            Object habits = set.getDeclaredConstructor().newInstance();
            for (Method request : requestsOf(set)) {
                Thread.sleep(PAUSE_MILLIS);
                for (int i = 0; i < ROUNDS; i++) {
                    request.invoke(habits);
                }
            }
        }
    }

    /** The value for {@code request.methods}. */
    static String requests() {
        return SETS.stream()
                .flatMap(set -> requestsOf(set).stream())
                .map(method -> method.getDeclaringClass().getName() + "#" + method.getName())
                .collect(Collectors.joining("+"));
    }

    private static List<Method> requestsOf(Class<?> set) {
        return Arrays.stream(set.getDeclaredMethods())
                .filter(method -> Modifier.isPublic(method.getModifiers()))
                .sorted(Comparator.comparing(Method::getName))
                .collect(Collectors.toList());
    }
}
