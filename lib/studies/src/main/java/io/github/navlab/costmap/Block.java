package io.github.navlab.costmap;

import io.github.navlab.io.Limits;
import java.util.List;
import java.util.Locale;

/**
 * The settings below one layer, or below one of its sources. {@code path} is the dotted name of either.
 *
 * @hidden
 */
public record Block(CostmapSettings costmap, String layer, String path) {
    /** The block of a layer. */
    public Block(CostmapSettings costmap, String layer) {
        this(costmap, layer, layer);
    }

    /** The enabled sources of a costmap's enabled layers. */
    public static List<Block> enabledSources(CostmapSettings costmap) {
        return costmap.layers().stream()
                .map(layer -> new Block(costmap, layer))
                .filter(layer -> layer.kind().isSensorLayer() && layer.flag("enabled"))
                .flatMap(layer -> layer.sources().stream())
                .filter(Block::isEnabled)
                .toList();
    }

    /** The block of the layer that a source belongs to. */
    public Block ofLayer() {
        return new Block(costmap, layer);
    }

    /** The block of one of this layer's sources. */
    public Block source(String name) {
        return new Block(costmap, layer, key(name));
    }

    /** The class of the layer. */
    public LayerKind kind() {
        return costmap.kind(layer);
    }

    /** A source's own name. */
    public String name() {
        return path.substring(layer.length() + 1);
    }

    public String key(String name) {
        return path + "." + name;
    }

    public double number(String name) {
        return costmap.number(key(name));
    }

    double positive(String name) {
        return Limits.positive(number(name), key(name));
    }

    public int integer(String name) {
        return (int) number(name);
    }

    public boolean flag(String name) {
        return costmap.flag(key(name));
    }

    public String text(String name) {
        return costmap.text(key(name));
    }

    /** The sources that this layer names. */
    public List<Block> sources() {
        return costmap.sources(layer).stream().map(this::source).toList();
    }

    /** Those of them that are enabled, and have the key {@code marking} or {@code clearing} true. */
    public List<Block> sources(String role) {
        return sources().stream()
                .filter(source -> source.flag(role) && source.isEnabled())
                .toList();
    }

    /** Only STVL can switch off one source. */
    private boolean isEnabled() {
        return kind() != LayerKind.STVL || flag("enabled");
    }

    public String topic() {
        return text("topic");
    }

    /** The name of the parameter for the greatest range at which a source marks. */
    public String markingRange() {
        return kind() == LayerKind.STVL ? "obstacle_range" : "obstacle_max_range";
    }

    public boolean takesScans() {
        return text("data_type").equals("LaserScan");
    }

    /** By REP 103, z looks forward only in a frame with such a name. */
    public static boolean isOptical(String frame) {
        return frame.toLowerCase(Locale.ROOT).contains("optical");
    }

    /** Whether a source's {@code sensor_frame} has z up. */
    public boolean namesBodyFrame() {
        String frame = text("sensor_frame");
        return !frame.isEmpty() && !isOptical(frame);
    }
}
