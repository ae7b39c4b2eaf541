package dev.systally.collector.report;

import dev.systally.collector.finding.FindingState;

/** What each state of a finding is called, and what it means, in the text and on the page. */
final class StateWords {
    private StateWords() {}

    static String name(FindingState state) {
        switch (state) {
            case CURED:
                return "cured by batching";
            case UNKNOWN:
                return "not seen lately";
            default:
                return state.label().replace('_', ' ');
        }
    }

    static String meaning(FindingState state) {
        switch (state) {
            case NO_TRAFFIC:
                return "Not known to be fixed: there has been too little traffic since to tell.";
            case UNKNOWN:
                return "The saved report does not say whether it was fixed or its traffic stopped.";
            case CURED:
                return "The code still asks for these calls, so the waste is back if batching is turned off.";
            case GONE:
                return "There has been traffic since, without this waste.";
            default:
                return "Recent traffic shows this waste.";
        }
    }
}
