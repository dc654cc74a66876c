package io.github.navlab.nav2;

import static io.github.navlab.nav2.Nav2Release.HUMBLE;
import static io.github.navlab.nav2.Nav2Release.JAZZY;
import static io.github.navlab.nav2.Nav2Release.KILTED;
import static io.github.navlab.nav2.Nav2Release.LYRICAL;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The one table of differences between Nav2's releases. A row is a behaviour, with the first and last release that has
 * it. Each row is worded as the exception: without a release, navlab computes as if no row held.
 *
 * @hidden
 */
public enum ReleaseDifference {
    // Layers
    METHOD_ABOVE_1_WRITES_NOTHING(
            HUMBLE, HUMBLE, "an ObstacleLayer or VoxelLayer with a combination_method of 2 or more writes nothing"),
    OBSTACLE_RANGE_IN_3D(KILTED, KILTED, "an ObstacleLayer measures the range of a mark in 3-D"),
    OBSTACLE_RANGE_IN_CELLS(HUMBLE, HUMBLE, "an ObstacleLayer measures the range of a mark only in whole cells"),
    VOXEL_LAYER_IGNORES_MIN_HEIGHT(HUMBLE, HUMBLE, "a VoxelLayer ignores the layer's own min_obstacle_height"),
    STATIC_LAYER_ERASES_FOOTPRINT(
            HUMBLE, JAZZY, "a static layer that clears the footprint erases the map's cells under it for good"),
    OCCUPANCY_99_IS_NOT_INSCRIBED(HUMBLE, KILTED, "the static layer does not give an occupancy of 99 the cost 253"),
    WINDOW_HALF_A_CELL_SMALLER(HUMBLE, JAZZY, "a rolling window is centred as if it were half a cell smaller"),

    // Parameters
    TOPIC_BELOW_COSTMAP(HUMBLE, JAZZY, "a relative topic resolves below the costmap's own namespace"),
    STATIC_TOLERANCE_IS_DECLARED(HUMBLE, KILTED, "the static layer's transform_tolerance must be a double"),
    NO_CONTAINER_LAYER(HUMBLE, HUMBLE, "there is no PluginContainerLayer"),
    NO_NEWEST_CLASSES(
            HUMBLE, KILTED, "there is no LegacyInflationLayer, AsymmetricInflationLayer or ZoneParameterFilter"),

    // Maps
    ALPHA_IS_AVERAGED(HUMBLE, HUMBLE, "trinary mode averages a pixel's alpha into its grey"),
    THRESHOLDS_ARE_STRICT(HUMBLE, HUMBLE, "a grey exactly at a threshold is neither free nor occupied"),
    COLOUR_BY_LUMA(JAZZY, LYRICAL, "colour becomes grey by its luma, not by the mean of red, green and blue"),

    // Logs and trees
    CLEAR_AROUND_ROBOT_IS_SILENT(HUMBLE, KILTED, "ClearCostmapAroundRobot logs nothing, so it cannot be counted"),
    PLANNER_LOGS_CALCULATION(HUMBLE, HUMBLE, "the planner logs 'failed to plan calculation to'"),
    ROUND_ROBIN_STOPS_AT_END(LYRICAL, LYRICAL, "a RoundRobin fails after its last child, unless wrap_around is set"),
    DEFAULT_TREE_VALIDATES_PATH(
            LYRICAL,
            LYRICAL,
            "the default tree needs GlobalUpdatedGoal, IsGoalNearby, TruncatePathLocal and ValidatePath");

    private final Nav2Release first;
    private final Nav2Release last;
    private final String behaviour;

    ReleaseDifference(Nav2Release first, Nav2Release last, String behaviour) {
        this.first = first;
        this.last = last;
        this.behaviour = behaviour;
    }

    /** Whether that release behaves so; false if no release is given. */
    public boolean holdsIn(@Nullable Nav2Release release) {
        return release != null && first.compareTo(release) <= 0 && release.compareTo(last) <= 0;
    }

    /** The releases that behave so, oldest first. */
    public List<Nav2Release> releases() {
        return Arrays.stream(Nav2Release.values()).filter(this::holdsIn).toList();
    }

    /** Such as "a relative topic resolves below the costmap's own namespace". */
    public String behaviour() {
        return behaviour;
    }

    /** "On Humble and Jazzy, a relative topic resolves below the costmap's own namespace." */
    public String sentence() {
        return "On " + names(releases()) + ", " + behaviour + ".";
    }

    /** The warning for an answer that was computed without a release, and that this row would change. */
    public String warning() {
        return sentence() + " That would change this answer. Give your release with withRelease(...).";
    }

    /** "Humble", "Humble and Jazzy", "Humble, Jazzy and Kilted". */
    public static String names(List<Nav2Release> releases) {
        List<String> titles = releases.stream().map(Nav2Release::title).toList();
        int last = titles.size() - 1;
        return (last == 0 ? "" : String.join(", ", titles.subList(0, last)) + " and ") + titles.get(last);
    }
}
