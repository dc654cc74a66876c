package io.github.navlab.costmap.decay;

import io.github.navlab.costmap.Block;
import io.github.navlab.costmap.CostmapSettings;
import io.github.navlab.costmap.LayerKind;
import io.github.navlab.costmap.Playback;
import io.github.navlab.io.InputException;
import io.github.navlab.io.Text;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Picks the layer that a decay study is about, and sets it up alone.
 *
 * @hidden
 */
public final class StudiedLayer {
    /** The heights, in metres, of a source that clears with all its points. */
    static final double BELOW_FLOOR = -0.1, ABOVE_WALLS = 10;

    private static final String TWIN = "_clear";

    /** The studies take place within this many metres, and a wider window would only cost time. */
    private static final int WIDEST_WINDOW = 8;

    private static final double LEAST_WATCH = 20;

    private StudiedLayer() {}

    /** The layers of these kinds, best first: those that are enabled and have a marking source, then by kind. */
    public static List<String> ranked(CostmapSettings settings, LayerKind... kinds) {
        return Stream.of(kinds)
                .flatMap(kind -> settings.layers().stream().filter(layer -> settings.kind(layer) == kind))
                .sorted(Comparator.comparing(layer -> !isActive(settings, layer)))
                .toList();
    }

    /** All layers that hear sensors, best first. */
    public static List<String> ranked(CostmapSettings settings) {
        return ranked(settings, LayerKind.STVL, LayerKind.VOXEL, LayerKind.OBSTACLE);
    }

    /** Whether a layer is enabled and has a source that marks. */
    public static boolean isActive(CostmapSettings settings, String layer) {
        Block block = new Block(withRealSources(settings, layer), layer);
        return block.flag("enabled") && !block.sources("marking").isEmpty();
    }

    public static String choose(CostmapSettings settings) {
        return ranked(settings).stream()
                .findFirst()
                .orElseThrow(() -> new InputException(
                        "The costmap lists no sensor layer (STVL, VoxelLayer or ObstacleLayer) in plugins. "
                                + Text.choices("", settings.layers(), "layers")
                                + settings.layers().stream()
                                        .filter(layer -> settings.kind(layer) == LayerKind.NOT_SIMULATED)
                                        .map(layer -> " navlab has no model of the class of " + Text.quote(layer) + ".")
                                        .collect(Collectors.joining())));
    }

    /** The settings without those of the layer's sources that are named but have no key set. */
    public static CostmapSettings withRealSources(CostmapSettings all, String layer) {
        if (!all.kind(layer).isSensorLayer() || !all.layers().contains(layer)) {
            throw new InputException(Text.quote(layer)
                    + (all.kind(layer) == LayerKind.NOT_SIMULATED ? " is not simulated." : " marks no obstacles.")
                    + " Name an STVL, VoxelLayer or ObstacleLayer of the costmap's plugins.");
        }
        List<String> defined = all.sources(layer).stream()
                .filter(source -> all.kind(layer).sourceDefaults().keySet().stream()
                        .anyMatch(key -> !all.isDefault(layer + "." + source + "." + key)))
                .toList();
        return defined.equals(all.sources(layer))
                ? all
                : all.with(layer + ".observation_sources", String.join(" ", defined));
    }

    /** The source that the trade-off simulates: the first that marks from clouds, or else from scans. */
    public static Optional<Block> leadingSource(Block layer) {
        return layer.sources("marking").stream().min(Comparator.comparing(Block::takesScans));
    }

    static CostmapSettings withSource(CostmapSettings settings, String layer, String source) {
        String key = layer + ".observation_sources";
        return settings.with(key, settings.text(key).strip() + " " + source);
    }

    /** The layer and the inflation after it, in a rolling window. */
    public static CostmapSettings withInflation(CostmapSettings all, String layer) {
        return withInflation(all, layer, 0);
    }

    /** The layer alone, in a rolling window that reaches {@code metres} ahead unless the costmap's own is smaller. */
    public static CostmapSettings alone(CostmapSettings all, String layer, double metres) {
        CostmapSettings settings = withInflation(all, layer, metres);
        for (String other : settings.layers()) {
            settings = other.equals(layer) ? settings : settings.without(other);
        }
        return settings;
    }

    /** How far ahead of the robot the costmap ends; a costmap that does not roll is taken to have no end. */
    public static double halfWindow(CostmapSettings settings) {
        return settings.flag("rolling_window") ? settings.number("width") / 2 : Double.POSITIVE_INFINITY;
    }

    /** For how long a mark must be watched: well past the layer's decay and persistence. */
    public static double watchSeconds(Block layer) {
        boolean decays = layer.kind() == LayerKind.STVL && layer.integer("decay_model") == 0;
        double decay = decays && Double.isFinite(layer.number("voxel_decay")) ? layer.number("voxel_decay") : 0;
        double frequency = Playback.frequency(layer.costmap());
        double seconds = Math.max(LEAST_WATCH, 1.5 * (Math.max(0, decay) + persistence(layer)) + 3 / frequency);
        Playback.ticks(
                seconds,
                frequency,
                "costmap updates",
                "Lower voxel_decay, observation_persistence or update_frequency.");
        return seconds;
    }

    static double persistence(Block layer) {
        return layer.sources().stream()
                .mapToDouble(source -> source.number("observation_persistence"))
                .filter(Double::isFinite)
                .reduce(0, Math::max);
    }

    private static CostmapSettings withInflation(CostmapSettings all, String layer, double metres) {
        CostmapSettings settings = withRealSources(all, layer);
        for (String other :
                Stream.concat(all.layers().stream(), all.filters().stream()).toList()) {
            boolean inflates = all.kind(other) == LayerKind.INFLATION
                    && all.layers().indexOf(other) > all.layers().indexOf(layer);
            settings = other.equals(layer) || inflates ? settings : settings.without(other);
        }
        double widest = Math.max(WIDEST_WINDOW, 2 * Math.ceil(metres));
        for (String side : List.of("width", "height")) {
            boolean kept = all.flag("rolling_window") && all.number(side) <= widest;
            settings = kept ? settings : settings.with(side, widest);
        }
        return settings.with("rolling_window", true);
    }

    /** Whether the name that {@link #withClearingTwin} would give is taken. */
    public static boolean hasClearingTwin(Block source) {
        return source.costmap().sources(source.layer()).contains(source.name() + TWIN);
    }

    /** Adds a second source on the topic of a cloud, which only clears: with points of every height, up to this range. */
    public static CostmapSettings withClearingTwin(CostmapSettings settings, Block source, double range) {
        Block twin = source.ofLayer().source(source.name() + TWIN);
        CostmapSettings added = withSource(settings, source.layer(), twin.name())
                .with(twin.key("topic"), source.topic())
                .with(twin.key("data_type"), "PointCloud2")
                .with(twin.key("marking"), false)
                .with(twin.key("clearing"), true)
                .with(twin.key("min_obstacle_height"), BELOW_FLOOR)
                .with(twin.key("max_obstacle_height"), ABOVE_WALLS)
                .with(twin.key("raytrace_max_range"), range);
        String frame = source.text("sensor_frame");
        return frame.isEmpty() ? added : added.with(twin.key("sensor_frame"), frame);
    }
}
