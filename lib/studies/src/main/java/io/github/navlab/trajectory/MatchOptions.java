package io.github.navlab.trajectory;

import io.github.navlab.geometry.Pose;
import io.github.navlab.geometry.Vector3;
import io.github.navlab.io.InputException;
import io.github.navlab.io.Limits;
import io.github.navlab.io.Text;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** How two trajectories are paired and aligned. The defaults are evo's: nearest stamps within 0.01 s, not aligned. */
public final class MatchOptions {
    double maxTimeDifference = 0.01;
    double timeOffset;
    /** Zero for no interpolation, NaN for a gap that follows from the rate. */
    double longestGap;

    boolean fitsTimeOffset;

    @Nullable
    Pose bodyOffset;

    boolean fitsBodyOffset;
    List<PoseConvention> referenceConventions = List.of();
    List<PoseConvention> estimateConventions = List.of();
    double minCoverage = 0.8;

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
        copy.timeOffset = finite(seconds, "The time offset");
        copy.fitsTimeOffset = false;
        return copy;
    }

    /** Finds the time offset from the motion, as {@link ClockOffset} does. */
    public MatchOptions withEstimatedTimeOffset() {
        MatchOptions copy = withTimeOffset(0);
        copy.fitsTimeOffset = true;
        return copy;
    }

    /**
     * For a reference that follows another point of the robot, such as a marker or an antenna: the pose of the
     * reference's body in the estimate's body frame. The position is in the reference's metres, also if a scale is fitted.
     */
    public MatchOptions withBodyOffset(Pose offset) {
        finite(offset.position().length() + offset.rotation().angle(), "The body offset");
        MatchOptions copy = copy();
        copy.bodyOffset = offset;
        return copy;
    }

    /** The same for two bodies with parallel axes, in metres. */
    public MatchOptions withBodyOffset(double x, double y, double z) {
        return withBodyOffset(x, y, z, 0, 0, 0);
    }

    /** The same in metres and radians, as a joint's origin in URDF. */
    public MatchOptions withBodyOffset(double x, double y, double z, double roll, double pitch, double yaw) {
        finite(roll + pitch + yaw, "Each angle of the body offset");
        return withBodyOffset(new Pose(Turns.ofRollPitchYaw(roll, pitch, yaw), new Vector3(x, y, z)));
    }

    /** Fits the {@link BodyOffset}. Parts that the motion cannot show come from {@link #withBodyOffset}, or are zero. */
    public MatchOptions withEstimatedBodyOffset() {
        MatchOptions copy = copy();
        copy.fitsBodyOffset = true;
        return copy;
    }

    /** Converts the reference first, as {@link Trajectory#as} does. Each call adds one; they apply in enum order. */
    public MatchOptions withReferenceAs(PoseConvention convention) {
        MatchOptions copy = copy();
        copy.referenceConventions = plus(referenceConventions, convention);
        return copy;
    }

    /** The same for the estimate. */
    public MatchOptions withEstimateAs(PoseConvention convention) {
        MatchOptions copy = copy();
        copy.estimateConventions = plus(estimateConventions, convention);
        return copy;
    }

    /** A {@link MatchedPoses#coverage} below this share, from 0 to 1, gets a warning; 0.8 unless set. */
    public MatchOptions withMinCoverage(double share) {
        if (!(share >= 0 && share <= 1)) {
            throw new InputException("The minimum coverage is a share from 0 to 1, not " + Text.given(share) + ".");
        }
        MatchOptions copy = copy();
        copy.minCoverage = share;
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

    public double minCoverage() {
        return minCoverage;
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
                + timeOffset + " s, " + alignment.description() + (plane == null ? "" : ", projected to " + plane)
                + (fitsTimeOffset ? ", time offset fitted" : "")
                + (fitsBodyOffset
                        ? ", body offset fitted"
                        : bodyOffset == null ? "" : ", body offset " + bodyOffset.position())
                + (referenceConventions.isEmpty() ? "" : ", reference as " + referenceConventions)
                + (estimateConventions.isEmpty() ? "" : ", estimate as " + estimateConventions);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof MatchOptions options && values().equals(options.values());
    }

    @Override
    public int hashCode() {
        return values().hashCode();
    }

    /**
     * The reference or the estimate in this package's conventions. Doing it again, as matching will, changes nothing.
     *
     * @hidden
     */
    public Trajectory converted(Trajectory given, boolean isReference) {
        Trajectory path = given;
        for (PoseConvention convention : isReference ? referenceConventions : estimateConventions) {
            if (!given.provenance.conventions().contains(convention)) {
                path = path.as(convention);
                path = path.with(path.provenance.converted(convention));
            }
        }
        return path;
    }

    /** With this body offset, and none left to fit. */
    MatchOptions withFittedBodyOffset(Pose offset) {
        MatchOptions copy = withBodyOffset(offset);
        copy.fitsBodyOffset = false;
        return copy;
    }

    MatchOptions withoutPlane() {
        MatchOptions copy = copy();
        copy.plane = null;
        return copy;
    }

    MatchOptions withAllPosesAligned() {
        MatchOptions copy = copy();
        copy.alignedPoses = 0;
        return copy;
    }

    private List<@Nullable Object> values() {
        return Arrays.asList(
                maxTimeDifference,
                timeOffset,
                longestGap,
                fitsTimeOffset,
                bodyOffset,
                fitsBodyOffset,
                referenceConventions,
                estimateConventions,
                minCoverage,
                alignment,
                alignedPoses,
                plane);
    }

    private static List<PoseConvention> plus(List<PoseConvention> some, PoseConvention another) {
        Set<PoseConvention> all = new TreeSet<>(some);
        all.add(another);
        return List.copyOf(all);
    }

    private static double finite(double value, String name) {
        if (!Double.isFinite(value)) {
            throw new InputException(name + " must be finite, not " + value + ".");
        }
        return value;
    }

    private MatchOptions copy() {
        MatchOptions copy = new MatchOptions();
        copy.maxTimeDifference = maxTimeDifference;
        copy.timeOffset = timeOffset;
        copy.longestGap = longestGap;
        copy.fitsTimeOffset = fitsTimeOffset;
        copy.bodyOffset = bodyOffset;
        copy.fitsBodyOffset = fitsBodyOffset;
        copy.referenceConventions = referenceConventions;
        copy.estimateConventions = estimateConventions;
        copy.minCoverage = minCoverage;
        copy.alignment = alignment;
        copy.alignedPoses = alignedPoses;
        copy.plane = plane;
        return copy;
    }
}
