package dev.systally.probe.client;

import dev.systally.config.Options;
import dev.systally.probe.Members;
import dev.systally.probe.Members.FieldReader;
import dev.systally.probe.Probe;
import dev.systally.probe.async.ErrandAdvice;
import dev.systally.runtime.count.SampledSite;
import dev.systally.runtime.exchange.Origin;
import dev.systally.runtime.request.Errand;
import dev.systally.runtime.request.Request;
import dev.systally.runtime.request.ThreadState;
import dev.systally.weave.Point;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A lazy collection that a serialiser or a template loads has no line of the application on its stack: the getter has
 * returned by then. This names that getter.
 */
public final class HibernateProbe extends Probe {
    private static final String LOAD = "withTemporarySessionIfNeeded";

    private static final FieldReader ROLE = Members.field("role");
    private static final FieldReader OWNER = Members.field("owner");

    @Override
    protected void setUp(Options options) {
        tap(
                new Load(),
                Point.method("org/hibernate/collection/spi/AbstractPersistentCollection", LOAD),
                Point.method("org/hibernate/collection/internal/AbstractPersistentCollection", LOAD));
    }

    private static final class Load extends ErrandAdvice {
        @Override
        public @Nullable Object enter(
                @Nullable Object collection, @Nullable Object a, @Nullable Object b, @Nullable Object c)
                throws IllegalAccessException {
            Request request = ThreadState.current().request();
            Object owner = request != null && request.isTraced() ? OWNER.of(collection) : null;
            if (owner == null || request == null) {
                return null;
            }
            request.exchanges().tookStack();
            List<StackTraceElement> stack = new ArrayList<>(Arrays.asList(new Throwable().getStackTrace()));
            if (SampledSite.hasApplicationInside(stack.toArray(new StackTraceElement[0]), "")) {
                return null;
            }
            stack.add(callerOfHibernate(stack), getter(owner.getClass(), String.valueOf(ROLE.of(collection))));
            return takeUp(new Errand(request, Origin.of(stack.toArray(new StackTraceElement[0]), null), LOAD), LOAD);
        }

        private static int callerOfHibernate(List<StackTraceElement> stack) {
            int index = 0;
            while (index < stack.size() && !stack.get(index).getMethodName().equals(LOAD)) {
                index++;
            }
            while (index < stack.size() && stack.get(index).getClassName().contains("org.hibernate.")) {
                index++;
            }
            return index;
        }

        /** The role is as in {@code com.acme.Order.lines}. With no such getter, the frame has the property's name. */
        private static StackTraceElement getter(Class<?> entity, String role) {
            String property = role.substring(role.lastIndexOf('.') + 1);
            String getter = "get" + Character.toUpperCase(property.charAt(0)) + property.substring(1);
            try {
                return SampledSite.frameOf(
                        entity.getMethod(getter).getDeclaringClass().getName(), getter);
            } catch (NoSuchMethodException | LinkageError none) {
                return SampledSite.frameOf(entity.getName(), property);
            }
        }
    }
}
