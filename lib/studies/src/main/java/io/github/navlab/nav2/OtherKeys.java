package io.github.navlab.nav2;

import static io.github.navlab.nav2.ListedLayer.NAV2;

import java.util.List;
import java.util.Map;
import java.util.Set;

/** Keys that navlab does not simulate but Nav2 declares, each with a value of its type. */
final class OtherKeys {
    static final String FILTER_TOPIC = "filter_info_topic";

    static final Map<String, Object> COSTMAP = Map.of(
            "plugins",
            List.of(),
            "filters",
            List.of(),
            "initial_transform_timeout",
            0.0,
            "map_vis_z",
            0.0,
            "unknown_cost_value",
            0);

    /** Keys of the costmap that only some releases read, or that a launch file sets. Their types are not checked. */
    static final Set<String> COSTMAP_OF_ANY_TYPE = Set.of(
            "use_sim_time",
            "map_topic",
            "clearable_layers",
            "inscribed_obstacle_cost_value",
            "subscribe_to_stamped_footprint");

    /** Of every class whose name ends in Filter. */
    static final Map<String, Object> FILTER = Map.of(FILTER_TOPIC, "", "transform_tolerance", 0.0);

    static final Map<String, Map<String, Object>> BY_CLASS = Map.of(
            NAV2 + "BinaryFilter",
            Map.of("default_state", false, "binary_state_topic", "", "flip_threshold", 0.0),
            NAV2 + "DenoiseLayer",
            Map.of("minimal_group_size", 0, "group_connectivity_type", 0),
            NAV2 + "RangeSensorLayer",
            Map.of(
                    "topics", List.of(),
                    "phi", 0.0,
                    "inflate_cone", 0.0,
                    "no_readings_timeout", 0.0,
                    "clear_threshold", 0.0,
                    "mark_threshold", 0.0,
                    "clear_on_max_reading", false),
            ListedLayer.CONTAINER,
            Map.of("plugins", List.of()));

    private OtherKeys() {}
}
