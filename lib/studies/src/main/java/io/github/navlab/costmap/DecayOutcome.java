package io.github.navlab.costmap;

/** What became of the target's mark on the {@link DecayBench}. */
public enum DecayOutcome {
    /** It appeared, and went after the target had left. */
    CLEARS,
    /** It appeared, and was still there at the end. */
    NEVER_CLEARS,
    /** It never appeared. */
    NEVER_MARKS
}
