package io.github.navlab.costmap.decay;

import io.github.navlab.costmap.Block;
import io.github.navlab.costmap.LayerKind;
import io.github.navlab.io.Text;
import io.github.navlab.nav2.ReleaseDifference;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Where a source's points can mark: heights above the floor and ranges from the sensor, in metres.
 *
 * @hidden
 */
public record MarkingZone(double low, double high, double near, double far) {
    private static final MarkingZone EVERYWHERE =
            new MarkingZone(0, Double.POSITIVE_INFINITY, 0, Double.POSITIVE_INFINITY);

    /** A band or a range that is thinner than this holds no obstacle. */
    private static final double THINNEST = 0.005;

    private static final int MOST_Z_VOXELS = 16;

    /** A source's own limits, within those of its layer. */
    public static MarkingZone of(Block source) {
        if (source.kind() == LayerKind.STVL) {
            MarkingZone zone = hasHeightFilter(source) ? band(source) : EVERYWHERE;
            return new MarkingZone(zone.low, zone.high, 0, source.number("obstacle_range"));
        }
        Block layer = source.ofLayer();
        MarkingZone own = band(source);
        MarkingZone layers = band(layer);
        boolean voxels = source.kind() == LayerKind.VOXEL;
        boolean ignoresLayer = voxels
                && ReleaseDifference.VOXEL_LAYER_IGNORES_MIN_HEIGHT.holdsIn(
                        source.costmap().release().orElse(null));
        return new MarkingZone(
                ignoresLayer ? own.low : Math.max(own.low, layers.low),
                Math.min(Math.min(own.high, layers.high), voxels ? gridTop(layer) : Double.POSITIVE_INFINITY),
                source.number("obstacle_min_range"),
                source.number("obstacle_max_range"));
    }

    /** The part that the layer's marking sources share. A source that shares nothing with those before it is skipped. */
    public static MarkingZone shared(Block layer) {
        MarkingZone shared = EVERYWHERE;
        for (Block source : layer.sources("marking")) {
            MarkingZone zone = of(source);
            MarkingZone both = new MarkingZone(
                    Math.max(shared.low, zone.low),
                    Math.min(shared.high, zone.high),
                    Math.max(shared.near, zone.near),
                    Math.min(shared.far, zone.far));
            shared = both.isEmpty() ? shared : both;
        }
        return shared;
    }

    /** The least zone that holds those of all marking sources; empty if no source can mark. */
    public static Optional<MarkingZone> hull(Block layer) {
        return layer.sources("marking").stream()
                .map(MarkingZone::of)
                .filter(zone -> !zone.isEmpty())
                .reduce((a, b) -> new MarkingZone(
                        Math.min(a.low, b.low),
                        Math.max(a.high, b.high),
                        Math.min(a.near, b.near),
                        Math.max(a.far, b.far)));
    }

    /** The height limits of a source or a layer alone. */
    static MarkingZone band(Block block) {
        return new MarkingZone(
                Math.max(0, block.number("min_obstacle_height")),
                block.number("max_obstacle_height"),
                0,
                EVERYWHERE.far);
    }

    static boolean hasHeightFilter(Block stvlSource) {
        return List.of("passthrough", "voxel").contains(stvlSource.text("filter"));
    }

    /** The height at which a VoxelLayer's grid ends. */
    public static double gridTop(Block voxelLayer) {
        return voxelLayer.number("origin_z") + zVoxels(voxelLayer) * voxelLayer.number("z_resolution");
    }

    static int zVoxels(Block voxelLayer) {
        return Math.min(MOST_Z_VOXELS, voxelLayer.integer("z_voxels"));
    }

    public boolean isEmpty() {
        return !(high - low >= THINNEST && far - near >= THINNEST);
    }

    /** The height nearest to {@code wanted} that is {@code margin} inside the band, or else the band's middle. */
    double heightNear(double wanted, double margin) {
        double inside = Math.min(margin, (high - low) / 2);
        return Math.max(low + inside, Math.min(wanted, high - inside));
    }

    /** What lies outside, as in "lower than 0.2 m, higher than 1.8 m, or farther than 3 m". */
    public String outside() {
        List<String> parts = new ArrayList<>();
        if (low > 0) {
            parts.add("lower than " + Text.number(low) + " m");
        }
        if (Double.isFinite(high)) {
            parts.add("higher than " + Text.number(high) + " m");
        }
        if (near > 0) {
            parts.add("nearer than " + Text.number(near) + " m");
        }
        return String.join(", ", parts) + (parts.isEmpty() ? "" : " or ") + "farther than " + Text.number(far) + " m";
    }
}
