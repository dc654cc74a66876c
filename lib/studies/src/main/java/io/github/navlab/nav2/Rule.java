package io.github.navlab.nav2;

import static io.github.navlab.nav2.LintSeverity.ERROR;
import static io.github.navlab.nav2.LintSeverity.WARNING;

import java.util.Locale;

/** The lint rules, each with its usual severity and its consequence. */
enum Rule {
    // As errors, the rules down to UNKNOWN_DATA_TYPE stop Nav2.
    TAB_CHARACTER(ERROR, "Nav2's launch files cannot read a tab. A node that is given this file directly can."),
    YAML_ALIAS(ERROR, "The alias reaches ROS, which refuses the whole file."),
    NOT_A_PARAMETER(ERROR, "ROS refuses the whole file."),
    EMPTY_LIST(ERROR, "ROS stores no value for an empty list, and the node crashes at its start."),
    UNKNOWN_PLUGIN(ERROR, "If no package provides that class, the server fails to configure."),
    MISSING_PLUGIN_TYPE(ERROR, "The server fails to configure."),
    MISSING_FILTER_TOPIC(ERROR, "A filter has no default for it, so the server fails to configure."),
    WRONG_PARAMETER_TYPE(ERROR, "ROS does not convert types, so the server fails to configure."),
    UNKNOWN_DATA_TYPE(ERROR, "The server fails to configure."),

    DUPLICATE_KEY(
            ERROR,
            "Nav2's launch files keep only the last block, so the first is lost."
                    + " A node that is given this file directly merges the two."),
    COSTMAP_NODE_NAME(ERROR, "No node has this name, so the costmap runs on its defaults."),
    LAYER_NOT_LISTED(WARNING, "Nav2 does not load the layer, and logs nothing."),
    INVALID_VALUE(ERROR, "The costmap cannot compute with this value."),
    IGNORED_PARAMETER(WARNING, "Nav2 ignores the value."),
    SOURCE_NOT_DEFINED(ERROR, "The layer gets no data from that sensor."),
    SOURCE_NOT_LISTED(WARNING, "Nav2 ignores the block."),
    RELATIVE_TOPIC(WARNING, "Unless a launch file remaps it, the layer gets no data and the robot sees nothing."),
    DECAY_MODEL_PERSISTENT(ERROR, "Marks persist: time never removes them."),
    EXPONENTIAL_NEVER_EXPIRES(ERROR, "An exponential never reaches zero, so marks outside a frustum stay for ever."),
    ZERO_VOXEL_DECAY(ERROR, "Marks expire before they reach the costmap, so the layer is blind."),
    STALE_BUFFER_REMARKS(ERROR, "If the sensor stops sending, its last cloud is marked again and again, for ever."),
    FILTER_NONE(ERROR, "The height limits do not apply, so the floor and the ceiling become obstacles."),
    COMBINATION_OVERWRITE(ERROR, "Its free cells erase the obstacles of the layers before it."),
    COMBINATION_METHOD_INVALID(ERROR, "STVL then writes nothing to the costmap."),
    MAPPING_MODE_ON(ERROR, "Nothing decays, and nothing reaches the costmap."),
    FRUSTUM_CLEARING_INERT(WARNING, "Marks in the sensor's view clear no sooner than the others."),
    FRUSTUM_IMPLAUSIBLE(WARNING, "The frustum is not the sensor's view, so it clears the wrong voxels or none."),
    FRUSTUM_FRAME(
            WARNING,
            "STVL points a camera's frustum along z. If z of this frame points up, the frustum faces the ceiling,"
                    + " and marks ahead stay for the whole voxel_decay."),
    VOXEL_COARSER_THAN_CELL(WARNING, "A voxel marks one cell only, so walls get gaps."),
    HEIGHT_BAND_EMPTY(ERROR, "Nothing that this source sees is marked."),
    NO_CLEARING_SOURCE(WARNING, "Marks stay until the whole costmap is cleared."),
    VOXEL_LAYER_CANNOT_CLEAR(
            WARNING, "In open space, no ray passes through the place of an obstacle that has left, so its mark stays."),
    RAYTRACE_SHORTER_THAN_MARKING(WARNING, "The robot must come closer before a far mark can clear."),
    VOXEL_GRID_TOO_SHORT(WARNING, "Points above the grid never mark, and a sensor above it never clears."),
    LAYER_ORDER(ERROR, "Layers write in order, so obstacles are not inflated, or the map overwrites them."),
    INFLATION_RADIUS_TOO_SMALL(WARNING, "Cells in which the robot would collide look free.");

    final LintSeverity severity;
    final String consequence;

    Rule(LintSeverity severity, String consequence) {
        this.severity = severity;
        this.consequence = consequence;
    }

    String id() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    boolean stopsLoading() {
        return compareTo(UNKNOWN_DATA_TYPE) <= 0;
    }
}
