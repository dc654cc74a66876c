package io.github.navlab.lanes;

import io.github.navlab.io.Limits;
import io.github.navlab.io.Text;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;

/**
 * How near a robot must be to count as on the graph, in metres, and which lanes it may not use. Distances are finite and
 * not negative. Lanes are named by Open-RMF's indices.
 */
public final class MergeSettings {
    private final double waypointDistance;
    private final double laneDistance;
    private final double minLaneLength;
    private final int[] closed;
    private final int[] strict;

    private MergeSettings(
            double waypointDistance, double laneDistance, double minLaneLength, int[] closed, int[] strict) {
        this.waypointDistance = Limits.nonNegative(waypointDistance, "The waypoint distance");
        this.laneDistance = Limits.nonNegative(laneDistance, "The lane distance");
        this.minLaneLength = Limits.nonNegative(minLaneLength, "The minimum lane length");
        this.closed = closed;
        this.strict = strict;
    }

    /** EasyFullControl's: 0.001 m to a waypoint, 0.3 m to a lane, and lanes from 1e-8 m long. */
    public static MergeSettings defaults() {
        return new MergeSettings(0.001, 0.3, 1e-8, new int[0], new int[0]);
    }

    /** Sets {@code max_merge_waypoint_distance}. */
    public MergeSettings withWaypointDistance(double metres) {
        return new MergeSettings(metres, laneDistance, minLaneLength, closed, strict);
    }

    /** Sets {@code max_merge_lane_distance}. */
    public MergeSettings withLaneDistance(double metres) {
        return new MergeSettings(waypointDistance, metres, minLaneLength, closed, strict);
    }

    /** Sets {@code min_lane_length}: a shorter lane is matched by its ends alone. */
    public MergeSettings withMinLaneLength(double metres) {
        return new MergeSettings(waypointDistance, laneDistance, metres, closed, strict);
    }

    public MergeSettings withClosedLanes(int... lanes) {
        return new MergeSettings(waypointDistance, laneDistance, minLaneLength, sorted(lanes), strict);
    }

    /** Sets the lanes that a robot may enter only from their start. */
    public MergeSettings withStrictLanes(int... lanes) {
        return new MergeSettings(waypointDistance, laneDistance, minLaneLength, closed, sorted(lanes));
    }

    public double waypointDistance() {
        return waypointDistance;
    }

    public double laneDistance() {
        return laneDistance;
    }

    public double minLaneLength() {
        return minLaneLength;
    }

    public boolean isClosed(Lane lane) {
        return Arrays.binarySearch(closed, lane.index()) >= 0;
    }

    public boolean isStrict(Lane lane) {
        return Arrays.binarySearch(strict, lane.index()) >= 0;
    }

    /** Refuses lanes that the graph lacks, since a mistyped closure would silently change nothing. */
    void requireLanesOf(NavGraph graph) {
        Arrays.stream(closed).forEach(graph::lane);
        Arrays.stream(strict).forEach(graph::lane);
    }

    private static int[] sorted(int[] lanes) {
        return Arrays.stream(lanes).sorted().distinct().toArray();
    }

    @Override
    public String toString() {
        return "waypoint distance " + Text.number(waypointDistance) + " m, lane distance " + Text.number(laneDistance)
                + " m"
                + (minLaneLength == defaults().minLaneLength
                        ? ""
                        : ", minimum lane length " + Text.number(minLaneLength) + " m")
                + (closed.length == 0 ? "" : ", closed lanes " + Words.list(IntList.of(closed)))
                + (strict.length == 0 ? "" : ", strict lanes " + Words.list(IntList.of(strict)));
    }
}
