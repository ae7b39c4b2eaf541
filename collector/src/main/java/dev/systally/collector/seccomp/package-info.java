/** Turns reports of {@code count=all} into a seccomp profile. Imports model, finding and report. Internal: not an API. */
@NullMarked
package dev.systally.collector.seccomp;

import org.jspecify.annotations.NullMarked;
