package io.github.navlab.replay;

/** Why a ghost stayed. In JSON, the names are in lower case. */
public enum GhostCause {
    /** The beams through it met nothing and report +inf, which Nav2 drops unless {@code inf_is_valid} is set. */
    INF_DROPPED("Nav2 drops ranges of +inf"),
    /** With {@code inf_is_valid}, a beam that met nothing ends within the marking range, and marks. */
    INF_MARKED("Nav2 marks ranges of +inf"),
    /** The laser reports a miss as 0, which never clears. */
    ZERO_FOR_MISS("the laser reports a miss as 0"),
    /** The laser reports a miss as NaN, which never clears. */
    NAN_FOR_MISS("the laser reports a miss as NaN"),
    /** The laser reports a miss as {@code range_max} or more, which never clears. */
    MAX_FOR_MISS("the laser reports a miss as range_max"),
    /** The source that marked it does not clear, and no other source's rays come there. */
    NOT_CLEARING("the source does not clear"),
    /** It lies beyond {@code raytrace_max_range}, or within {@code raytrace_min_range}. */
    // Every ghost is out of range once the robot has driven on, so this counts for less than what happened nearby.
    BEYOND_RAY_RANGE("the cells are out of ray range", 0.2),
    /** The beams through it end above or below the source's heights, and are dropped. */
    OUTSIDE_HEIGHT_BAND("the beams end outside the height band"),
    /** In a VoxelLayer, rays cross its cells but not the marked voxels. */
    RAYS_AT_OTHER_HEIGHT("the rays pass at another height"),
    /** In an ObstacleLayer, a source that is overdue stops all clearing. */
    SOURCE_OVERDUE("an overdue source stops all clearing"),
    /** An old message is still in the source's buffer, and marks it again at each update. */
    STALE_BUFFER("an old message is marked again"),
    /** In STVL, it only waits for {@code voxel_decay}. */
    DECAYING("STVL keeps marks until they decay"),
    /** In STVL, the decay model or mapping mode lets no mark expire. */
    NEVER_DECAYS("the layer lets no mark decay"),
    /** The cloud has no point behind it, so no ray goes through it. */
    NO_RETURN_BEHIND("the cloud has no point farther on", 0.2),
    /** The sensor is outside the costmap's window or the voxel grid, from where Nav2 casts no rays. */
    SENSOR_OUTSIDE_GRID("the sensor is outside the grid"),
    /** Rays pass on both sides, but Nav2's lines of cells miss it. */
    BETWEEN_RAYS("the clearing rays pass on both sides", 0.5),
    /** No clearing source of its layer has it in view. */
    OUT_OF_VIEW("no clearing source looks there", 0.001);

    /** What one observation of this cause counts for, where a ghost shows several. */
    final double weight;

    private final String phrase;

    GhostCause(String phrase) {
        this(phrase, 1);
    }

    GhostCause(String phrase, double weight) {
        this.phrase = phrase;
        this.weight = weight;
    }

    /** A few words that can follow "because". */
    public String phrase() {
        return phrase;
    }
}
