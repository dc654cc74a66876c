package io.github.navlab.costmap;

import io.github.navlab.geometry.Pose;
import io.github.navlab.geometry.Vector3;

/** Settings that several tests start from. */
final class Robots {
    private static final CostmapSettings WINDOW = CostmapSettings.defaults()
            .with("rolling_window", true)
            .with("width", 3)
            .with("height", 3)
            .with("resolution", 0.05)
            .with("robot_radius", 0.12);

    static final Pose CAMERA_POSE = new Pose(DepthCamera.OPTICAL, new Vector3(0.05, 0, 0.1));

    static final CostmapSettings STVL = withStvl(WINDOW);

    static final CostmapSettings LIDAR = withLidar(WINDOW);

    static final CostmapSettings VOXEL = camera(WINDOW, LayerKind.VOXEL)
            .with("cam.z_resolution", 0.025)
            .with("cam.min_obstacle_height", 0.02)
            .with("cam.depth.clearing", true)
            .with("cam.depth.obstacle_max_range", 1.2);

    private Robots() {}

    static CostmapSettings withStvl(CostmapSettings settings) {
        return camera(settings, LayerKind.STVL)
                .with("cam.voxel_decay", 5)
                .with("cam.voxel_size", 0.025)
                .with("cam.depth.clear_after_reading", true)
                .with("cam.depth.obstacle_range", 1.2);
    }

    static CostmapSettings withLidar(CostmapSettings settings) {
        return settings.withLayer("lidar", LayerKind.OBSTACLE)
                .with("lidar.observation_sources", "scan")
                .with("lidar.scan.clearing", true)
                .with("lidar.scan.max_obstacle_height", 2);
    }

    static CostmapSettings inflated(CostmapSettings settings) {
        return settings.withLayer("inflation", LayerKind.INFLATION)
                .with("inflation.inflation_radius", 0.35)
                .with("inflation.cost_scaling_factor", 3);
    }

    /** Applies changes written as {@code key=value}, with spaces between them. */
    static CostmapSettings with(CostmapSettings start, String changes) {
        CostmapSettings settings = start;
        for (var change : Defaults.table(changes).entrySet()) {
            settings = settings.with(change.getKey(), change.getValue());
        }
        return settings;
    }

    private static CostmapSettings camera(CostmapSettings settings, LayerKind kind) {
        return settings.withLayer("cam", kind)
                .with("cam.observation_sources", "depth")
                .with("cam.depth.data_type", "PointCloud2")
                .with("cam.depth.min_obstacle_height", 0.02)
                .with("cam.depth.max_obstacle_height", 0.18);
    }
}
