package io.github.navlab.costmap;

import java.util.Arrays;
import java.util.Map;

/** The classes of layer and filter that navlab simulates. */
public enum LayerKind {
    /** Copies an occupancy map. */
    STATIC("nav2_costmap_2d::StaticLayer", Defaults.STATIC, Map.of()),
    /** Marks cells, and clears them along rays in the plane. */
    OBSTACLE("nav2_costmap_2d::ObstacleLayer", Defaults.OBSTACLE, Defaults.RAY_SOURCE),
    /** Marks voxels, and clears them along rays in space. */
    VOXEL("nav2_costmap_2d::VoxelLayer", Defaults.VOXEL, Defaults.RAY_SOURCE),
    /** The spatio-temporal voxel layer: marks voxels, which then decay. */
    STVL("spatio_temporal_voxel_layer/SpatioTemporalVoxelLayer", Defaults.STVL, Defaults.STVL_SOURCE),
    /** Spreads cost round lethal cells. */
    INFLATION("nav2_costmap_2d::InflationLayer", Defaults.INFLATION, Map.of()),
    /** Raises costs where a mask says so. */
    KEEPOUT("nav2_costmap_2d::KeepoutFilter", Defaults.KEEPOUT, Map.of()),
    /** Limits speed where a mask says so. Its {@code type}, {@code base} and {@code multiplier} are its info server's. */
    SPEED("nav2_costmap_2d::SpeedFilter", Defaults.SPEED, Map.of()),
    /** Any other class. It keeps its place in the list, does nothing, and results name it as not simulated. */
    NOT_SIMULATED("", Defaults.table("enabled=true"), Map.of());

    private final String plugin;

    @SuppressWarnings("ImmutableEnumChecker") // Both maps are unmodifiable.
    private final Map<String, Object> defaults, sourceDefaults;

    LayerKind(String plugin, Map<String, Object> defaults, Map<String, Object> sourceDefaults) {
        this.plugin = plugin;
        this.defaults = defaults;
        this.sourceDefaults = sourceDefaults;
    }

    /**
     * The kind with exactly this class name, or else {@link #NOT_SIMULATED}.
     *
     * @hidden
     */
    public static LayerKind ofPlugin(String className) {
        return Arrays.stream(values())
                .filter(kind -> kind.plugin.equals(className))
                .findFirst()
                .orElse(NOT_SIMULATED);
    }

    /** The class name as a parameter file spells it; empty for {@link #NOT_SIMULATED}. */
    public String plugin() {
        return plugin;
    }

    /**
     * The layer's own keys, with upstream's defaults.
     *
     * @hidden
     */
    public Map<String, Object> defaults() {
        return defaults;
    }

    /**
     * The keys of each observation source, with upstream's defaults; empty if the layer hears no sensor.
     *
     * @hidden
     */
    public Map<String, Object> sourceDefaults() {
        return sourceDefaults;
    }

    /**
     * Whether it takes observation sources.
     *
     * @hidden
     */
    public boolean isSensorLayer() {
        return !sourceDefaults.isEmpty();
    }
}
