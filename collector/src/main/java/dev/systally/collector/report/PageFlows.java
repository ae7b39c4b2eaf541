package dev.systally.collector.report;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.systally.collector.finding.ClassLoading;
import dev.systally.collector.model.Flow;
import dev.systally.collector.model.RouteId;
import dev.systally.collector.model.Site;
import dev.systally.collector.model.Snapshot;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Writes what the page shows inside a route. Stacks share most of their frames, so each frame is written once. */
final class PageFlows {
    private final JsonGenerator json;
    private final Map<String, Integer> frames = new LinkedHashMap<>();

    PageFlows(JsonGenerator json) {
        this.json = json;
    }

    void write(Snapshot snapshot, List<RouteId> routes) throws IOException {
        Map<RouteId, List<Flow>> flows = new LinkedHashMap<>();
        routes.forEach(route -> flows.put(route, new ArrayList<>()));
        for (Flow flow : snapshot.flows()) {
            List<Flow> ofRoute = flows.get(flow.route());
            if (ofRoute != null && !ClassLoading.is(flow)) {
                ofRoute.add(flow);
            }
        }
        json.writeObjectFieldStart("flows");
        for (Map.Entry<RouteId, List<Flow>> route : flows.entrySet()) {
            json.writeArrayFieldStart(route.getKey().toString());
            for (Flow flow : route.getValue()) {
                flow(flow);
            }
            json.writeEndArray();
        }
        json.writeEndObject();
        new JsonWriter(json).strings("frames", new ArrayList<>(frames.keySet()));
    }

    private void flow(Flow flow) throws IOException {
        json.writeStartObject();
        json.writeStringField("target", flow.target());
        json.writeStringField("syscall", flow.syscall());
        json.writeNumberField("calls", flow.calls());
        json.writeNumberField("transfers", flow.sizes().total());
        json.writeNumberField("bytes", flow.bytes());
        json.writeArrayFieldStart("sites");
        for (Site site : flow.sites()) {
            json.writeStartObject();
            json.writeNumberField("frame", place(site.frame()));
            json.writeBooleanField("application", site.application());
            json.writeNumberField("samples", site.samples());
            stacks(site);
            json.writeEndObject();
        }
        json.writeEndArray();
        json.writeEndObject();
    }

    private void stacks(Site site) throws IOException {
        Map<List<String>, Long> stacks = site.stacks().isEmpty() ? Map.of(site.stack(), 1L) : site.stacks();
        json.writeArrayFieldStart("stacks");
        for (Map.Entry<List<String>, Long> stack : stacks.entrySet()) {
            json.writeStartObject();
            json.writeNumberField("samples", Math.max(1, stack.getValue()));
            json.writeArrayFieldStart("stack");
            for (String frame : stack.getKey()) {
                json.writeNumber(place(frame));
            }
            json.writeEndArray();
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    private int place(String frame) {
        frames.putIfAbsent(frame, frames.size());
        return frames.getOrDefault(frame, 0);
    }
}
