package dev.systally.benchmark.section;

import dev.systally.benchmark.result.Table;
import java.util.List;

/** The sections, in the order of a whole run. */
public enum Section {
    HOOK,
    SHOP,
    ORDERS,
    START,
    FOOTPRINT,
    WRITES,
    READS,
    CORPUS,
    CHUNKS,
    TRIPS,
    SCALE,
    SIZES;

    public List<Table> run(Plan plan) throws Exception {
        return switch (this) {
            case HOOK -> HookCost.run(plan);
            case SHOP -> UnderLoad.shop(plan);
            case ORDERS -> UnderLoad.orders(plan);
            case START -> EmptyStart.run(plan);
            case FOOTPRINT -> Footprint.run(plan);
            case WRITES -> SmallCalls.writes(plan);
            case READS -> List.of(SmallCalls.reads(plan), Jobs.hopeless(plan));
            case CORPUS -> List.of(Jobs.corpus(plan));
            case CHUNKS -> Chunks.run();
            case TRIPS -> Trips.run(plan);
            case SCALE -> Scale.run(plan);
            case SIZES -> Sizes.run(plan);
        };
    }
}
