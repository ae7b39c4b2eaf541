package dev.systally.collector.report;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.systally.collector.model.RouteId;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** The {@code history} object of the JSON report, both ways. */
final class HistoryJson {
    private HistoryJson() {}

    static void write(History history, JsonGenerator json) throws IOException {
        json.writeObjectFieldStart("history");
        json.writeArrayFieldStart("changes");
        for (History.Change change : history.changes) {
            json.writeStartObject();
            json.writeNumberField("millis", change.millis);
            json.writeStringField("options", change.options);
            json.writeEndObject();
        }
        json.writeEndArray();
        steps("start_millis", history, step -> step.startMillis, json);
        steps("end_millis", history, step -> step.endMillis, json);
        json.writeArrayFieldStart("routes");
        Set<RouteId> routes = new LinkedHashSet<>(history.routes);
        routes.addAll(history.before.keySet());
        routes.addAll(history.after.keySet());
        int next = 0;
        for (RouteId route : routes) {
            int place = next++;
            json.writeStartObject();
            json.writeStringField("method", route.method());
            json.writeStringField("route", route.template());
            if (place < history.routes.size()) {
                steps("requests", history, step -> step.requests(place), json);
                steps("syscalls", history, step -> step.syscalls(place), json);
            }
            totals("before", history.before.get(route), json);
            totals("after", history.after.get(route), json);
            json.writeEndObject();
        }
        json.writeEndArray();
        json.writeEndObject();
    }

    /** On one line, where the pretty printer would take one for each number. */
    private static void steps(String name, History history, ToLongFunction<History.Step> figure, JsonGenerator json)
            throws IOException {
        StringBuilder list = new StringBuilder("[");
        for (History.Step step : history.steps) {
            list.append(list.length() > 1 ? "," : "").append(figure.applyAsLong(step));
        }
        json.writeFieldName(name);
        json.writeRawValue(list.append(']').toString());
    }

    private static void totals(String name, @Nullable RouteTotals totals, JsonGenerator json) throws IOException {
        if (totals != null) {
            json.writeObjectFieldStart(name);
            json.writeNumberField("millis", totals.millis);
            json.writeNumberField("requests", totals.requests);
            json.writeObjectFieldStart("by_syscall");
            for (Map.Entry<String, Long> calls : totals.bySyscall.entrySet()) {
                json.writeNumberField(calls.getKey(), calls.getValue());
            }
            json.writeEndObject();
            json.writeEndObject();
        }
    }

    static History read(JsonValue history) throws BadInputException {
        if (!history.isPresent()) {
            return History.NONE;
        }
        List<Long> starts = history.get("start_millis").list(JsonValue::count);
        List<Long> ends = numbers(history.get("end_millis"), starts.size());
        List<RouteId> routes = new ArrayList<>();
        List<List<Long>> requests = new ArrayList<>();
        List<List<Long>> syscalls = new ArrayList<>();
        Map<RouteId, RouteTotals> before = new LinkedHashMap<>();
        Map<RouteId, RouteTotals> after = new LinkedHashMap<>();
        for (JsonValue item : history.get("routes").list(each -> each)) {
            RouteId route = new RouteId(
                    item.get("method").textOrEmpty(), item.get("route").text());
            if (item.get("requests").isPresent()) {
                routes.add(route);
                requests.add(numbers(item.get("requests"), starts.size()));
                syscalls.add(numbers(item.get("syscalls"), starts.size()));
            }
            addTotals(item.get("before"), route, before);
            addTotals(item.get("after"), route, after);
        }
        List<History.Step> steps = new ArrayList<>();
        for (int i = 0; i < starts.size(); i++) {
            steps.add(new History.Step(starts.get(i), ends.get(i), column(requests, i), column(syscalls, i)));
        }
        List<History.Change> changes = history.get("changes")
                .listOrEmpty(item -> new History.Change(
                        item.get("millis").count(), item.get("options").text()));
        return new History(changes, steps, routes, before, after);
    }

    private static List<Long> numbers(JsonValue list, int steps) throws BadInputException {
        List<Long> numbers = list.list(JsonValue::count);
        if (numbers.size() != steps) {
            throw list.isNot("as long as start_millis");
        }
        return numbers;
    }

    private static long[] column(List<List<Long>> rows, int step) {
        return rows.stream().mapToLong(row -> row.get(step)).toArray();
    }

    private static void addTotals(JsonValue totals, RouteId route, Map<RouteId, RouteTotals> to)
            throws BadInputException {
        if (totals.isPresent()) {
            to.put(
                    route,
                    new RouteTotals(
                            totals.get("millis").count(),
                            totals.get("requests").count(),
                            RouteRow.mostFirst(totals.get("by_syscall").counts())));
        }
    }
}
