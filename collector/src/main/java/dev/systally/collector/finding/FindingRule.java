package dev.systally.collector.finding;

import java.util.Optional;

/** Recognises one kind of waste. */
interface FindingRule {
    Optional<Finding> examine(Usage usage);
}
