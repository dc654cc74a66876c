package io.github.navlab.lanes;

import java.util.Locale;

/**
 * Why a pose is or is not on the graph: the first of these that applies. Here a lane is eligible when 0 ≤ u ≤ 1 and it is
 * strictly closer than the lane distance, as {@code compute_plan_starts} compares.
 */
public enum PoseCause {
    /** No waypoint is on the reported level. */
    UNKNOWN_MAP,
    /** Closer to a waypoint than its merge radius, or than the waypoint distance if it has none. */
    ON_WAYPOINT,
    /** Some lane is eligible, and every eligible lane is closed. */
    CLOSED_LANE,
    /** Two eligible open lanes share no waypoint. */
    AMBIGUOUS,
    /** Any other pose with an eligible open lane. */
    ON_LANE,
    /** No lane is eligible, and the pose projects inside the nearest lane. */
    LATERAL_OFFSET,
    /** No lane is eligible, and the pose projects outside the nearest lane. */
    BEYOND_ENDPOINT,
    /** Only for a whole log: its poses miss the graph, and one change of frame puts them on it. */
    FRAME_MISMATCH;

    /** Whether this is anything but a pose plainly on a waypoint or lane. */
    public boolean isFault() {
        return this != ON_WAYPOINT && this != ON_LANE;
    }

    /** The name in lower case, as in JSON. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
