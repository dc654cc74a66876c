package io.github.navlab.replay;

import io.github.navlab.costmap.CostmapSettings;
import io.github.navlab.costmap.LayerKind;
import io.github.navlab.recording.writing.Stage;

/** Sound settings for a {@link Stage}, in a layer named "layer", which tests then spoil. */
public final class Layers {
    private Layers() {}

    /** A source whose name starts with "scan" is a laser, and any other a camera. */
    public static CostmapSettings of(LayerKind kind, String... sources) {
        CostmapSettings settings = CostmapSettings.defaults()
                .with("global_frame", "odom")
                .with("rolling_window", true)
                .with("width", 8)
                .with("height", 8)
                .with("resolution", 0.05)
                .with("robot_radius", 0.2)
                .withLayer("layer", kind)
                .with("layer.observation_sources", String.join(" ", sources));
        for (String source : sources) {
            String prefix = "layer." + source + ".";
            boolean isLaser = source.startsWith("scan");
            settings = settings.with(prefix + "topic", "/" + source)
                    .with(prefix + "data_type", isLaser ? "LaserScan" : "PointCloud2")
                    .with(prefix + "inf_is_valid", isLaser)
                    .with(prefix + "max_obstacle_height", 2.0);
            settings = kind == LayerKind.STVL
                    ? settings.with(prefix + "clear_after_reading", true).with(prefix + "min_obstacle_height", 0.06)
                    : settings.with(prefix + "clearing", true).with(prefix + "min_obstacle_height", -0.1);
        }
        return kind == LayerKind.STVL
                ? settings.with("layer.voxel_decay", 3.0)
                : settings.with("layer.min_obstacle_height", 0.06);
    }
}
