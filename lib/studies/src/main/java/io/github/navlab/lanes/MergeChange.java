package io.github.navlab.lanes;

import java.util.List;

/** The smallest change of one setting that would place a pose, and what else that change would do. */
public final class MergeChange {
    private final String setting;
    private final double value;
    private final String effect;
    private final List<String> sideEffects;

    MergeChange(String setting, double value, String effect, List<String> sideEffects) {
        this.setting = setting;
        this.value = value;
        this.effect = effect;
        this.sideEffects = List.copyOf(sideEffects);
    }

    /** {@code max_merge_lane_distance}, {@code max_merge_waypoint_distance}, {@code min_lane_length} or {@code merge_radius}. */
    public String setting() {
        return setting;
    }

    /** The nearest value that works, in metres. It leaves no margin. */
    public double value() {
        return value;
    }

    /** What the change does for this pose. */
    public String effect() {
        return effect;
    }

    /** What else it admits or confuses, a sentence each. */
    public List<String> sideEffects() {
        return sideEffects;
    }

    @Override
    public String toString() {
        return setting + " " + effect + ". " + String.join(" ", sideEffects);
    }
}
