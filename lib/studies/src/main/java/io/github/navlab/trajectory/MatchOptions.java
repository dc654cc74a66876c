package io.github.navlab.trajectory;

import io.github.navlab.io.InputException;
import io.github.navlab.io.Limits;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** How two trajectories are paired and aligned. The defaults are evo's: nearest stamps within 0.01 s, not aligned. */
public final class MatchOptions {
    double maxTimeDifference = 0.01;
    double timeOffset;
    /** Zero for no interpolation, NaN for a gap that follows from the rate. */
    double longestGap;

    private Alignment alignment = Alignment.NONE;
    private int alignedPoses;
    private @Nullable ProjectionPlane plane;

    private MatchOptions() {}

    public static MatchOptions defaults() {
        return new MatchOptions();
    }

    /** The most seconds by which the stamps of a pair may differ. */
    public MatchOptions withMaxTimeDifference(double seconds) {
        MatchOptions copy = copy();
        copy.maxTimeDifference = Limits.nonNegative(seconds, "The largest time difference");
        return copy;
    }

    /** The seconds that, added to the estimate's stamps, give the reference's; see {@link ClockOffset}. */
    public MatchOptions withTimeOffset(double seconds) {
        MatchOptions copy = copy();
        copy.timeOffset = seconds;
        return copy;
    }

    /** Interpolates the trajectory with more poses at the other's stamps, over gaps up to five of its usual steps. */
    public MatchOptions withInterpolation() {
        MatchOptions copy = copy();
        copy.longestGap = Double.NaN;
        return copy;
    }

    /** Interpolates over gaps of up to {@code longestGap} seconds. In longer ones, the nearest stamp may still pair. */
    public MatchOptions withInterpolation(double longestGap) {
        MatchOptions copy = copy();
        copy.longestGap = Limits.positive(longestGap, "The longest gap");
        return copy;
    }

    public MatchOptions withAlignment(Alignment newAlignment) {
        MatchOptions copy = copy();
        copy.alignment = newAlignment;
        return copy;
    }

    /** Fits the alignment to the first {@code count} pairs only, and applies it to all. */
    public MatchOptions withAlignedPoses(int count) {
        if (count < 1) {
            throw new InputException("The number of poses to align must be at least 1, not " + count + ".");
        }
        MatchOptions copy = copy();
        copy.alignedPoses = count;
        return copy;
    }

    /** Flattens both trajectories after the alignment. */
    public MatchOptions withPlane(ProjectionPlane newPlane) {
        MatchOptions copy = copy();
        copy.plane = newPlane;
        return copy;
    }

    public Alignment alignment() {
        return alignment;
    }

    /** Empty when the alignment is fitted to all pairs. */
    public OptionalInt alignedPoses() {
        return alignedPoses == 0 ? OptionalInt.empty() : OptionalInt.of(alignedPoses);
    }

    public Optional<ProjectionPlane> plane() {
        return Optional.ofNullable(plane);
    }

    @Override
    public String toString() {
        return (longestGap == 0 ? "Nearest stamps within " + maxTimeDifference + " s" : "Interpolated") + ", offset "
                + timeOffset + " s, " + alignment.description() + (plane == null ? "" : ", projected to " + plane);
    }

    private MatchOptions copy() {
        MatchOptions copy = new MatchOptions();
        copy.maxTimeDifference = maxTimeDifference;
        copy.timeOffset = timeOffset;
        copy.longestGap = longestGap;
        copy.alignment = alignment;
        copy.alignedPoses = alignedPoses;
        copy.plane = plane;
        return copy;
    }
}
