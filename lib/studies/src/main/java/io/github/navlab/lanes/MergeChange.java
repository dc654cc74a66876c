package io.github.navlab.lanes;

import java.util.List;
import java.util.stream.Stream;

/** The smallest change of one setting that would place a pose, and what else that change would do. */
public final class MergeChange {
    private final String setting;
    private final double value;
    private final String instruction;
    private final String effect;
    private final String risk;
    private final List<String> otherEffects;

    /** Each text is a sentence. The risk is the gravest side effect, or empty. */
    MergeChange(
            String setting, double value, String instruction, String effect, String risk, List<String> otherEffects) {
        this.setting = setting;
        this.value = value;
        this.instruction = instruction;
        this.effect = effect;
        this.risk = risk;
        this.otherEffects = List.copyOf(otherEffects);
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
        return Stream.concat(Stream.of(risk), otherEffects.stream())
                .filter(text -> !text.isEmpty())
                .toList();
    }

    String instruction() {
        return instruction;
    }

    /** What to set, and the gravest side effect. */
    String brief() {
        return (instruction + " " + risk).strip();
    }

    @Override
    public String toString() {
        return instruction + " " + effect + " " + String.join(" ", sideEffects());
    }
}
