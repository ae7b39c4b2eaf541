package dev.systally.collector.export.micrometer;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** One registry, of Micrometer 1.5 or later in any class loader. It holds that loader, so keep none. */
final class MeterApi {
    private static final String PACKAGE = "io.micrometer.core.instrument.";

    final Object registry;
    private final Class<?> base;

    private MeterApi(Object registry, Class<?> base) {
        this.registry = registry;
        this.base = base;
    }

    /** Null for a shaded copy, which is some library's own. */
    static @Nullable MeterApi of(Object registry) {
        for (Class<?> type = registry.getClass(); type != null; type = type.getSuperclass()) {
            if (type.getName().equals(PACKAGE + "MeterRegistry")) {
                return new MeterApi(registry, type);
            }
        }
        return null;
    }

    /** Whether the registry's class, or one above it, has this simple name. */
    boolean is(String simpleName) {
        for (Class<?> type = registry.getClass(); type != null; type = type.getSuperclass()) {
            if (type.getName().endsWith("." + simpleName)) {
                return true;
            }
        }
        return false;
    }

    boolean isPrometheus() {
        return is("PrometheusMeterRegistry");
    }

    /** Where its meters end up. Prometheus registries can share one page. */
    Object destination() throws ReflectiveOperationException {
        return isPrometheus() ? read(registry, "registry") : registry;
    }

    Object global() throws ReflectiveOperationException {
        return type("Metrics").getField("globalRegistry").get(null);
    }

    /** A composite's registries at any depth, without the composites among them. */
    Collection<?> members() throws ReflectiveOperationException {
        // The public list is not safe to read while the application adds to it.
        return (Collection<?>) read(registry, "nonCompositeDescendants");
    }

    boolean isClosed() throws ReflectiveOperationException {
        return (Boolean) base.getMethod("isClosed").invoke(registry);
    }

    List<?> meters() throws ReflectiveOperationException {
        return (List<?>) base.getMethod("getMeters").invoke(registry);
    }

    /** The {@code uri} tags of the requests that the application has timed itself. */
    Set<String> uris() throws ReflectiveOperationException {
        Set<String> uris = new HashSet<>();
        Object search = base.getMethod("find", String.class).invoke(registry, "http.server.requests");
        for (Object meter : (Collection<?>) get(search, "meters")) {
            Object id = type("Meter").getMethod("getId").invoke(meter);
            uris.add(String.valueOf(call(id, "getTag", String.class, "uri")));
        }
        return uris;
    }

    List<Object> filters() throws ReflectiveOperationException {
        return List.of((Object[]) read(registry, "filters"));
    }

    void remove(Object meter) throws ReflectiveOperationException {
        base.getMethod("remove", type("Meter")).invoke(registry, meter);
    }

    /** A meter's id as these filters leave it; null if they deny it. {@code kind} is a {@code Meter.Type}. */
    @Nullable
    Object id(String name, Map<String, String> tags, String help, String kind, List<Object> filters)
            throws ReflectiveOperationException {
        List<String> words = new ArrayList<>();
        tags.forEach((key, value) -> words.addAll(List.of(key, value)));
        Object allTags =
                type("Tags").getMethod("of", String[].class).invoke(null, (Object) words.toArray(new String[0]));
        Class<?> idType = type("Meter$Id");
        Class<?> kinds = type("Meter$Type");
        Object id = idType.getConstructor(String.class, type("Tags"), String.class, String.class, kinds)
                .newInstance(name, allTags, null, help, kinds.getField(kind).get(null));
        for (Object filter : filters) {
            id = type("config.MeterFilter").getMethod("map", idType).invoke(filter, id);
        }
        for (Object filter : filters) {
            Object reply =
                    type("config.MeterFilter").getMethod("accept", idType).invoke(filter, id);
            if (!reply.toString().equals("NEUTRAL")) {
                return reply.toString().equals("ACCEPT") ? id : null;
            }
        }
        return id;
    }

    /** Registers a {@code FunctionCounter} or a {@code Gauge}. Micrometer holds the feed weakly. */
    @Nullable
    Object register(String meterType, Object id, Feed feed) throws ReflectiveOperationException {
        ToDoubleFunction<Feed> value = Feed::value;
        Object builder = type(meterType)
                .getMethod("builder", String.class, Object.class, ToDoubleFunction.class)
                .invoke(null, get(id, "getName"), feed, value);
        return register(builder, id);
    }

    @Nullable
    Object registerSummary(Object id, double[] bounds) throws ReflectiveOperationException {
        Object builder =
                type("DistributionSummary").getMethod("builder", String.class).invoke(null, get(id, "getName"));
        call(builder, "serviceLevelObjectives", double[].class, bounds);
        // A filter that turns on percentile histograms everywhere adds buckets, but only within this range.
        call(builder, "minimumExpectedValue", Double.class, bounds[bounds.length - 1]);
        call(builder, "maximumExpectedValue", Double.class, bounds[bounds.length - 1]);
        return register(builder, id);
    }

    /** Null if one of the registry's filters denies it. */
    private @Nullable Object register(Object builder, Object id) throws ReflectiveOperationException {
        call(builder, "description", String.class, get(id, "getDescription"));
        call(builder, "tags", Iterable.class, get(id, "getTags"));
        Object meter = call(builder, "register", base, registry);
        return type("noop.NoopMeter").isInstance(meter) ? null : meter;
    }

    private Class<?> type(String name) throws ClassNotFoundException {
        return Class.forName(PACKAGE + name, false, base.getClassLoader());
    }

    private static Object get(Object target, String method) throws ReflectiveOperationException {
        return target.getClass().getMethod(method).invoke(target);
    }

    private static Object call(Object target, String method, Class<?> parameter, Object argument)
            throws ReflectiveOperationException {
        return target.getClass().getMethod(method, parameter).invoke(target, argument);
    }

    /** The first field with one of these names, of any visibility, that the object's class or a superclass has set. */
    static Object read(Object object, String... names) throws ReflectiveOperationException {
        for (Class<?> type = object.getClass(); type != null; type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                if (List.of(names).contains(field.getName()) && field.trySetAccessible() && field.get(object) != null) {
                    return field.get(object);
                }
            }
        }
        throw new NoSuchFieldException(object.getClass().getName() + "." + names[0]);
    }
}
