package io.github.navlab.lanes;

import io.github.navlab.io.Limits;
import io.github.navlab.io.Text;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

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
    private final boolean retries;

    private MergeSettings(
            double waypointDistance,
            double laneDistance,
            double minLaneLength,
            int[] closed,
            int[] strict,
            boolean retries) {
        this.waypointDistance = Limits.nonNegative(waypointDistance, "The waypoint distance");
        this.laneDistance = Limits.nonNegative(laneDistance, "The lane distance");
        this.minLaneLength = Limits.nonNegative(minLaneLength, "The minimum lane length");
        this.closed = closed;
        this.strict = strict;
        this.retries = retries;
    }

    /** EasyFullControl's: 0.001 m to a waypoint, 0.3 m to a lane, and lanes from 1e-8 m long. */
    public static MergeSettings defaults() {
        return new MergeSettings(0.001, 0.3, 1e-8, new int[0], new int[0], true);
    }

    /** Those of adapters from before EasyFullControl: 0.1 m to a waypoint, 1 m to a lane, and no retries. */
    public static MergeSettings olderAdapters() {
        return defaults().withWaypointDistance(0.1).withLaneDistance(1).withRetries(false);
    }

    /** Whether a search that finds nothing is repeated at 2, 3, 5 and 10 times the lane distance, as EasyFullControl does. */
    public MergeSettings withRetries(boolean retries) {
        return new MergeSettings(waypointDistance, laneDistance, minLaneLength, closed, strict, retries);
    }

    /** Sets {@code max_merge_waypoint_distance}. */
    public MergeSettings withWaypointDistance(double metres) {
        return new MergeSettings(metres, laneDistance, minLaneLength, closed, strict, retries);
    }

    /** Sets {@code max_merge_lane_distance}. */
    public MergeSettings withLaneDistance(double metres) {
        return new MergeSettings(waypointDistance, metres, minLaneLength, closed, strict, retries);
    }

    /** Sets {@code min_lane_length}: a shorter lane is matched by its ends alone. */
    public MergeSettings withMinLaneLength(double metres) {
        return new MergeSettings(waypointDistance, laneDistance, metres, closed, strict, retries);
    }

    public MergeSettings withClosedLanes(int... lanes) {
        return new MergeSettings(waypointDistance, laneDistance, minLaneLength, sorted(lanes), strict, retries);
    }

    /** Sets the lanes that a robot may enter only from their start. */
    public MergeSettings withStrictLanes(int... lanes) {
        return new MergeSettings(waypointDistance, laneDistance, minLaneLength, closed, sorted(lanes), retries);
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

    public boolean retries() {
        return retries;
    }

    /** The lane distance of the last try. */
    double widestTry() {
        return (retries ? LocationSearch.WIDEST_RETRY : 1) * laneDistance;
    }

    boolean hasClosedLanes() {
        return closed.length > 0;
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
    public boolean equals(@Nullable Object other) {
        return other instanceof MergeSettings that && values().equals(that.values());
    }

    @Override
    public int hashCode() {
        return values().hashCode();
    }

    private List<Object> values() {
        return List.of(waypointDistance, laneDistance, minLaneLength, IntList.of(closed), IntList.of(strict), retries);
    }

    @Override
    public String toString() {
        return "waypoint distance " + Text.given(waypointDistance) + " m, lane distance " + Text.given(laneDistance)
                + " m"
                + (minLaneLength == defaults().minLaneLength
                        ? ""
                        : ", minimum lane length " + Text.given(minLaneLength) + " m")
                + (closed.length == 0 ? "" : ", closed lanes " + Words.list(IntList.of(closed)))
                + (strict.length == 0 ? "" : ", strict lanes " + Words.list(IntList.of(strict)))
                + (retries ? "" : ", no retries");
    }
}
