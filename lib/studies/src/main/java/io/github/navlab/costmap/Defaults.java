package io.github.navlab.costmap;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Upstream's keys and defaults, whose spelling gives their type. Keys that cannot affect a cost are here too, since ROS
 * still checks their types.
 */
final class Defaults {
    static final Map<String, Object> COSTMAP = table("""
            width=5 height=5 resolution=0.1 origin_x=0.0 origin_y=0.0 update_frequency=5.0 rolling_window=false
            track_unknown_space=false robot_radius=0.1 footprint=[] footprint_padding=0.01
            lethal_cost_threshold=100 trinary_costmap=true use_maximum=false global_frame=map
            robot_base_frame=base_link publish_frequency=1.0 transform_tolerance=0.3 always_send_full_costmap=false
            """);

    static final Map<String, Object> STATIC = table("""
            enabled=true footprint_clearing_enabled=false
            map_topic=map map_subscribe_transient_local=true subscribe_to_updates=false
            """);

    private static final String RAY_LAYER = """
            enabled=true observation_sources= min_obstacle_height=0.0 max_obstacle_height=2.0
            footprint_clearing_enabled=true combination_method=1 tf_filter_tolerance=0.05
            """;

    static final Map<String, Object> OBSTACLE = table(RAY_LAYER);

    static final Map<String, Object> VOXEL = table(RAY_LAYER + """
            origin_z=0.0 z_resolution=0.2 z_voxels=10 mark_threshold=0 unknown_threshold=15 publish_voxel_map=false
            """);

    static final Map<String, Object> RAY_SOURCE = table("""
            topic= sensor_frame= data_type=LaserScan marking=true clearing=false
            min_obstacle_height=0.0 max_obstacle_height=0.0 obstacle_min_range=0.0 obstacle_max_range=2.5
            raytrace_min_range=0.0 raytrace_max_range=3.0 observation_persistence=0.0 expected_update_rate=0.0
            inf_is_valid=false transport_type=raw
            """);

    static final Map<String, Object> STVL = table("""
            enabled=true observation_sources= voxel_size=0.05 voxel_decay=-1.0 decay_model=0 mark_threshold=0
            combination_method=1 track_unknown_space=false update_footprint_enabled=true mapping_mode=false
            publish_voxel_map=false transform_tolerance=0.2 map_save_duration=60.0
            """);

    static final Map<String, Object> STVL_SOURCE = table("""
            enabled=true topic= sensor_frame= data_type=PointCloud2 marking=true clearing=false
            min_obstacle_height=0.0 max_obstacle_height=3.0 filter=passthrough voxel_min_points=0 obstacle_range=2.5
            clear_after_reading=false observation_persistence=0.0 expected_update_rate=0.0 inf_is_valid=false
            model_type=0 min_z=0.0 max_z=10.0 vertical_fov_angle=0.7 horizontal_fov_angle=1.04
            vertical_fov_padding=0.0 vertical_fov_offset=0.0 decay_acceleration=0.0
            """);

    static final Map<String, Object> INFLATION = table("""
            enabled=true inflation_radius=0.55 cost_scaling_factor=10.0 inflate_unknown=false
            inflate_around_unknown=false custom_inscribed_radius=-1.0 num_threads=-1
            """);

    static final Map<String, Object> KEEPOUT =
            table("enabled=true override_lethal_cost=false lethal_override_cost=252 filter_info_topic=");

    static final Map<String, Object> SPEED =
            table("enabled=true type=1 base=100.0 multiplier=-1.0 filter_info_topic= speed_limit_topic=speed_limit");

    private Defaults() {}

    static Map<String, Object> table(String pairs) {
        Map<String, Object> table = new LinkedHashMap<>();
        for (String pair : pairs.strip().split("\\s+", -1)) {
            table.put(pair.substring(0, pair.indexOf('=')), typed(pair.substring(pair.indexOf('=') + 1)));
        }
        return Collections.unmodifiableMap(table);
    }

    private static Object typed(String text) {
        if (text.equals("true") || text.equals("false")) {
            return Boolean.valueOf(text);
        }
        if (text.isEmpty() || !Character.isDigit(text.charAt(text.length() - 1))) {
            return text;
        }
        if (text.chars().allMatch(c -> c == '-' || Character.isDigit(c))) {
            return Integer.valueOf(text);
        }
        return Character.isLetter(text.charAt(0)) ? text : Double.valueOf(text);
    }
}
