package io.github.navlab.nav2;

import static io.github.navlab.nav2.LintSeverity.ERROR;
import static io.github.navlab.nav2.LintSeverity.WARNING;

import java.util.Locale;

/** The lint rules, each with its usual severity and its consequence. */
enum Rule {
    COSTMAP_NODE_NAME(ERROR, "No node has this name, so the costmap runs on its defaults."),
    UNKNOWN_PLUGIN(ERROR, "If no package provides that class, the server fails to configure."),
    MISSING_PLUGIN_TYPE(ERROR, "The server fails to configure."),
    LAYER_NOT_LISTED(WARNING, "The layer is never loaded, and Nav2 says nothing."),
    WRONG_PARAMETER_TYPE(ERROR, "ROS converts no type into another, so the server fails to configure."),
    IGNORED_PARAMETER(WARNING, "The value is ignored without a word, and the default applies."),
    SOURCE_NOT_DEFINED(ERROR, "The layer never hears that sensor."),
    SOURCE_NOT_LISTED(WARNING, "The block is ignored."),
    DECAY_MODEL_PERSISTENT(ERROR, "Marks persist: time never removes one."),
    EXPONENTIAL_NEVER_EXPIRES(ERROR, "An exponential never reaches zero, so marks outside a frustum stay for ever."),
    ZERO_VOXEL_DECAY(ERROR, "Marks expire before they are first drawn, so the layer is blind."),
    STALE_BUFFER_REMARKS(ERROR, "Once the sensor falls silent, its last cloud is marked anew for ever."),
    FILTER_NONE(ERROR, "Neither height limit applies, so the floor and what is overhead mark too."),
    COMBINATION_OVERWRITE(ERROR, "Its free cells erase the obstacles of the layers before it."),
    COMBINATION_METHOD_INVALID(ERROR, "STVL then writes nothing to the costmap, and a ray layer falls back to 1."),
    MAPPING_MODE_ON(ERROR, "Nothing decays, and nothing reaches the costmap."),
    FRUSTUM_CLEARING_INERT(WARNING, "What the sensor sees to be gone clears no sooner than anything else."),
    FRUSTUM_IMPLAUSIBLE(WARNING, "The frustum is not the sensor's view, so it clears the wrong voxels or none."),
    VOXEL_COARSER_THAN_CELL(WARNING, "A voxel marks one cell only, so walls get gaps."),
    HEIGHT_BAND_EMPTY(ERROR, "Nothing that this source sees is marked."),
    NO_CLEARING_SOURCE(WARNING, "Marks stay until the whole costmap is cleared."),
    VOXEL_LAYER_CANNOT_CLEAR(WARNING, "Over open floor no ray crosses an obstacle that has left, so its mark stays."),
    RAYTRACE_SHORTER_THAN_MARKING(WARNING, "A far mark cannot be cleared from where it was made."),
    VOXEL_GRID_TOO_SHORT(WARNING, "Points above the grid never mark, and a sensor above it never clears."),
    LAYER_ORDER(ERROR, "Layers write in order, so its obstacles go uninflated or the map overwrites earlier ones."),
    INFLATION_RADIUS_TOO_SMALL(WARNING, "Cells in which the robot must collide look free.");

    final LintSeverity severity;
    final String consequence;

    Rule(LintSeverity severity, String consequence) {
        this.severity = severity;
        this.consequence = consequence;
    }

    String id() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
