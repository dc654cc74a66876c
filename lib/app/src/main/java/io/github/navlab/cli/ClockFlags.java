package io.github.navlab.cli;

import io.github.navlab.io.InputException;
import io.github.navlab.trajectory.MatchOptions;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that pair poses by time. */
final class ClockFlags {
    @Option(
            names = "--t_max_diff",
            order = 20,
            paramLabel = "S",
            description = "Most seconds between paired stamps (0.01).")
    double maxDifference = 0.01;

    @Option(
            names = "--t_offset",
            order = 21,
            paramLabel = "S",
            description = "Seconds to add to the estimate's stamps.")
    double offset;

    @Option(names = "--interpolate", order = 22, description = "Interpolate the trajectory with more poses.")
    boolean interpolate;

    @Option(
            names = "--max_gap",
            order = 23,
            paramLabel = "S",
            description = "Longest gap to interpolate (five usual steps).")
    @Nullable
    Double longestGap;

    @Option(names = "--estimate_offset", order = 24, description = "Find the clock offset from the motion, and use it.")
    boolean estimateOffset;

    MatchOptions options() {
        if (estimateOffset && offset != 0) {
            throw new InputException("Give --t_offset or --estimate_offset, not both.");
        }
        MatchOptions options =
                MatchOptions.defaults().withMaxTimeDifference(maxDifference).withTimeOffset(offset);
        options = estimateOffset ? options.withEstimatedTimeOffset() : options;
        if (!interpolate && longestGap != null) {
            throw new InputException("--max_gap has no effect without --interpolate. Add that, or remove it.");
        }
        return !interpolate
                ? options
                : longestGap == null ? options.withInterpolation() : options.withInterpolation(longestGap);
    }
}
