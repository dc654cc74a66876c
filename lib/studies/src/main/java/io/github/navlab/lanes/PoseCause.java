package io.github.navlab.lanes;

import java.util.Locale;

/**
 * Why a pose is or is not on the graph: the first of these that applies. Here a lane is eligible when 0 ≤ u ≤ 1 and it is
 * strictly closer than the lane distance, as {@code compute_plan_starts} compares.
 */
public enum PoseCause {
    /** No waypoint is on the reported level. */
    UNKNOWN_MAP("on an unknown level"),
    /** Closer to a waypoint than its merge radius, or than the waypoint distance if it has none. */
    ON_WAYPOINT("on a waypoint"),
    /** Some lane is eligible, and every eligible lane is closed. */
    CLOSED_LANE("on a closed lane"),
    /** Two eligible open lanes share no waypoint. */
    AMBIGUOUS("on two lanes"),
    /** Any other pose with an eligible open lane. */
    ON_LANE("on a lane"),
    /** No lane is eligible, and the pose projects inside the nearest lane. */
    LATERAL_OFFSET("beside a lane"),
    /** No lane is eligible, and the pose projects outside the nearest lane. */
    BEYOND_ENDPOINT("past a lane's end"),
    /** The poses miss the graph, and one change of frame puts them on it. For one pose, that is a mistake with the fleet's transform. */
    FRAME_MISMATCH("in another frame");

    private final String words;

    PoseCause(String words) {
        this.words = words;
    }

    /** Where the pose is, in plain words, for a sentence or a legend. */
    public String words() {
        return words;
    }

    /** Whether this is anything but a pose plainly on a waypoint or lane. */
    public boolean isFault() {
        return this != ON_WAYPOINT && this != ON_LANE;
    }

    /** Whether no lane is eligible, on a level that the graph has. */
    boolean isOffLanes() {
        return this == LATERAL_OFFSET || this == BEYOND_ENDPOINT;
    }

    /** The name in lower case, as in JSON. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
