package io.github.navlab.costmap;

import io.github.navlab.io.InputException;
import io.github.navlab.io.Text;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Picks the layer that a decay study is about, and sets it up alone. */
final class StudiedLayer {
    /** The studies take place within this many metres, and a wider window would only cost time. */
    private static final int WIDEST_WINDOW = 8;

    private StudiedLayer() {}

    /** The first STVL, or else the first VoxelLayer; enabled ones come first. */
    static Optional<String> find(CostmapSettings settings) {
        List<String> candidates = Stream.of(LayerKind.STVL, LayerKind.VOXEL)
                .flatMap(kind -> settings.layers().stream().filter(layer -> settings.kind(layer) == kind))
                .toList();
        return Stream.concat(
                        candidates.stream().filter(layer -> settings.flag(layer + ".enabled")), candidates.stream())
                .findFirst();
    }

    static String choose(CostmapSettings settings) {
        return find(settings)
                .orElseThrow(() -> new InputException("The costmap lists no 3-D layer (STVL or VoxelLayer) in plugins."
                        + " List one, or name an ObstacleLayer to try. "
                        + Text.choices("", settings.layers(), "layers")));
    }

    /** The layer and the inflation after it, in a rolling window, with only those sources that have a block. */
    static CostmapSettings withInflation(CostmapSettings all, String layer) {
        if (!all.kind(layer).isSensorLayer() || !all.layers().contains(layer)) {
            throw new InputException(Text.quote(layer)
                    + (all.kind(layer) == LayerKind.NOT_SIMULATED ? " is not simulated." : " marks no obstacles.")
                    + " Name an STVL, VoxelLayer or ObstacleLayer of the costmap's plugins.");
        }
        CostmapSettings settings = all;
        for (String other :
                Stream.concat(all.layers().stream(), all.filters().stream()).toList()) {
            boolean inflates = all.kind(other) == LayerKind.INFLATION
                    && all.layers().indexOf(other) > all.layers().indexOf(layer);
            settings = other.equals(layer) || inflates ? settings : settings.without(other);
        }
        for (String side : List.of("width", "height")) {
            boolean kept = all.flag("rolling_window") && all.number(side) <= WIDEST_WINDOW;
            settings = kept ? settings : settings.with(side, WIDEST_WINDOW);
        }
        List<String> defined = all.sources(layer).stream()
                .filter(source -> all.kind(layer).sourceDefaults().keySet().stream()
                        .anyMatch(key -> !all.isDefault(layer + "." + source + "." + key)))
                .toList();
        return settings.with("rolling_window", true).with(layer + ".observation_sources", String.join(" ", defined));
    }

    static CostmapSettings alone(CostmapSettings all, String layer) {
        CostmapSettings settings = withInflation(all, layer);
        for (String other : settings.layers()) {
            settings = other.equals(layer) ? settings : settings.without(other);
        }
        return settings;
    }
}
