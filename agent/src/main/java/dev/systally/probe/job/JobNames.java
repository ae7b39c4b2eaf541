package dev.systally.probe.job;

import dev.systally.config.Options;
import dev.systally.probe.LoadedPool;
import dev.systally.probe.MethodName;
import java.lang.reflect.Method;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Names the handlers of one probe. */
final class JobNames {
    private final Set<String> listed = new HashSet<>();
    private final ByMethod known = new ByMethod();

    JobNames(Options options) {
        for (String method : options.requestMethods()) {
            listed.add(MethodName.classOf(method).replace('/', '.') + method.substring(method.indexOf('#')));
        }
    }

    /** The name of what a call of this method on this object comes to, behind Spring's adapters. */
    JobName of(Object handler, String method) throws ReflectiveOperationException {
        Object target = handler;
        String called = method;
        while (SpringAdapters.isSprings(target)) {
            Method bound = SpringAdapters.boundMethod(target);
            if (bound != null) {
                return of(SpringAdapters.beanType(target, bound), bound.getName());
            }
            Object next = SpringAdapters.delegate(target);
            if (next == null || next == target) {
                break;
            }
            called = SpringAdapters.delegatesMethod(target, called);
            target = next;
        }
        return of(target.getClass(), called);
    }

    private JobName of(Class<?> type, String method) {
        Map<String, JobName> methods = known.get(type);
        JobName name = methods.get(method);
        if (name == null) {
            name = type.getName().contains("$$Lambda") ? ofLambda(type, method) : ofClass(type, method);
            methods.put(method, name);
        }
        return name;
    }

    private JobName ofClass(Class<?> type, String method) {
        boolean isListed = false;
        for (Class<?> declarer = type; declarer != null; declarer = declarer.getSuperclass()) {
            isListed |= listed.contains(declarer.getName() + '#' + method);
        }
        return new JobName(type.getName(), method, isListed);
    }

    /** A lambda's class calls one method outside the JDK: its body, or the one that it refers to. */
    private JobName ofLambda(Class<?> type, String method) {
        try {
            LoadedPool pool = new LoadedPool(type);
            for (int i = 1; i < pool.size(); i++) {
                String[] callee = pool.tag(i).endsWith("METHODREF") ? pool.member(i) : null;
                if (callee != null && !callee[0].startsWith("java/") && !callee[1].equals("<init>")) {
                    String owner = callee[0].replace('/', '.');
                    return new JobName(owner, callee[1], listed.contains(owner + '#' + callee[1]));
                }
            }
        } catch (ReflectiveOperationException | RuntimeException e) {
            // This JVM keeps its pools to itself.
        }
        return ofClass(type, method);
    }

    private static final class ByMethod extends ClassValue<Map<String, JobName>> {
        @Override
        protected Map<String, JobName> computeValue(Class<?> type) {
            return new ConcurrentHashMap<>();
        }
    }
}
