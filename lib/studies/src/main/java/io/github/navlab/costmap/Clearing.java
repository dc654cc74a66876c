package io.github.navlab.costmap;

import io.github.navlab.io.Text;
import java.util.OptionalDouble;

/**
 * What became of an obstacle's mark after the obstacle had left.
 *
 * @param clearedAfterSeconds from the last message with the obstacle to the first update without its mark; empty unless
 *     the mark clears
 */
public record Clearing(DecayOutcome outcome, OptionalDouble clearedAfterSeconds) {
    /** "cleared after 0.2 s", "never cleared" or "never marked". */
    @Override
    public String toString() {
        return switch (outcome) {
            case CLEARS -> "cleared after " + Text.measured(clearedAfterSeconds.orElseThrow()) + " s";
            case NEVER_CLEARS -> "never cleared";
            case NEVER_MARKS -> "never marked";
        };
    }
}
