package io.github.navlab.nav2;

import static io.github.navlab.nav2.LintSeverity.ERROR;
import static io.github.navlab.nav2.LintSeverity.WARNING;

import io.github.navlab.costmap.Block;
import io.github.navlab.costmap.LayerKind;
import io.github.navlab.io.Text;
import java.util.List;

/** The rules on how one sensor layer marks and clears. Each comparison is false for NaN, which is an unknown value. */
final class SensorRules {
    private static final String LOWEST = "min_obstacle_height";
    private static final String HIGHEST = "max_obstacle_height";
    private static final String CLOUD = "PointCloud2";
    private static final String METHOD = "combination_method";
    /** Users write a full turn as 6.29 or 6.3; an angle in degrees is far more. */
    private static final double WIDEST_LIDAR = 7;

    private static final double HEIGHT_ROUNDING = 1e-6;
    private static final int MOST_Z_VOXELS = 16;

    private final Section layer;
    private final Findings findings;
    private final List<Section> marking;
    private final List<Section> mayClear;

    private SensorRules(ListedLayer listed, Findings findings) {
        layer = listed.keys();
        this.findings = findings;
        marking = listed.sources().stream().filter(s -> s.isTrue("marking")).toList();
        mayClear = listed.sources().stream().filter(s -> !s.isFalse("clearing")).toList();
    }

    static void check(Section costmap, ListedLayer listed, Findings findings) {
        SensorRules rules = new SensorRules(listed, findings);
        listed.sources().forEach(source -> rules.topic(costmap, listed, source));
        if (listed.kind() == LayerKind.STVL) {
            rules.decay(costmap);
            rules.drawing(costmap);
            rules.marking.forEach(rules::buffer);
            rules.mayClear.stream().filter(s -> s.isTrue("clearing")).forEach(rules::frustum);
            return;
        }
        rules.rayCombination();
        rules.marking.forEach(source ->
                rules.band(source, Math.max(source.number(LOWEST), rules.layer.number(LOWEST)), rules.highest(source)));
        if (!listed.hasUnknownSources()) {
            rules.rays(listed.kind());
        }
        if (listed.kind() == LayerKind.VOXEL) {
            rules.grid();
        }
    }

    private void decay(Section costmap) {
        double model = layer.number("decay_model");
        double decay = layer.number("voxel_decay");
        double frequency = costmap.number("update_frequency");
        if (model == 1) {
            boolean accelerated = mayClear.stream().anyMatch(source -> !(source.number("decay_acceleration") <= 0));
            findings.add(
                    Rule.EXPONENTIAL_NEVER_EXPIRES,
                    accelerated ? WARNING : ERROR,
                    layer,
                    "decay_model",
                    "is 1, the exponential model",
                    "Set it to 0, the linear model.");
        } else if (model < 0 || model > 0) {
            findings.addValue(
                    Rule.DECAY_MODEL_PERSISTENT,
                    layer,
                    "decay_model",
                    "Set it to 0, the linear model" + (decay <= 0 ? ", and set voxel_decay in seconds." : "."));
            return;
        }
        if (decay <= 0 || (model == 0 && frequency > 0 && decay < 1 / frequency)) {
            findings.add(
                    Rule.ZERO_VOXEL_DECAY,
                    layer,
                    "voxel_decay",
                    layer.stated("voxel_decay")
                            + (decay > 0 ? ", less than the " + Text.number(1 / frequency) + " s between updates" : ""),
                    "Set it to several update periods or more; navlab decay helps to choose the value.");
        }
    }

    private void drawing(Section costmap) {
        if (layer.number(METHOD) < 0 || layer.number(METHOD) > 1) {
            findings.add(badMethod());
        }
        if (layer.isTrue("mapping_mode")) {
            findings.addValue(Rule.MAPPING_MODE_ON, layer, "mapping_mode", "Set it to false.");
        }
        if (layer.number("voxel_size") > costmap.number("resolution")) {
            findings.add(
                    Rule.VOXEL_COARSER_THAN_CELL,
                    layer,
                    "voxel_size",
                    layer.stated("voxel_size") + ", and the costmap's resolution " + costmap.stated("resolution"),
                    "Set it to the resolution or less.");
        }
    }

    private void rayCombination() {
        double method = layer.number(METHOD);
        ReleaseDifference humble = ReleaseDifference.METHOD_ABOVE_1_WRITES_NOTHING;
        String nothing = "the layer then writes nothing to the costmap.";
        if (method == 2) {
            findings.addWhere(humble, badMethod(), nothing);
        } else if ((method < 0 || method > 2)
                && !findings.addWhere(
                        humble,
                        badMethod(),
                        nothing + (findings.hasRelease() ? "" : " Later releases use 1 instead."))) {
            findings.add(badMethod().withEffect(WARNING, "There is no such method, so the layer uses 1."));
        }
    }

    private LintFinding badMethod() {
        return findings.at(Rule.COMBINATION_METHOD_INVALID, layer, METHOD, layer.stated(METHOD), "Set it to 1.");
    }

    /** A ray layer's source without a topic subscribes to its own name. */
    private void topic(Section costmap, ListedLayer listed, Section source) {
        boolean stvl = listed.kind() == LayerKind.STVL;
        boolean unset = source.written("topic").isEmpty();
        String topic = unset && !stvl
                ? source.path().substring(layer.key("").length())
                : source.text("topic").orElse("");
        if (topic.isEmpty() || !Character.isLetter(topic.charAt(0)) || (stvl && source.isFalse("enabled"))) {
            return;
        }
        NodeBlock node = costmap.node();
        boolean anyNode = NodeBlock.isWildcard(node.fromEnd(0));
        if (!anyNode && !node.fromEnd(0).equals(node.fromEnd(1))) {
            return; // A costmap that runs by itself has no namespace of its own.
        }
        String namespace = anyNode
                ? "local_costmap"
                : String.join("/", node.name().subList(0, node.name().size() - 1));
        String parent = namespace.substring(0, namespace.lastIndexOf('/') + 1);
        LintFinding finding = findings.at(
                Rule.RELATIVE_TOPIC,
                source,
                "topic",
                (unset ? "is not set, so it is " : "is ") + Text.quote(topic) + ", a relative name",
                "Write the full name, such as " + Text.quote("/" + parent + topic) + ".");
        String effect = "subscribes to " + Text.quote("/" + namespace + "/" + topic) + ". " + finding.consequence();
        if (stvl) {
            findings.add(finding.withEffect(WARNING, "STVL " + effect));
        } else {
            findings.addWhere(ReleaseDifference.TOPIC_BELOW_COSTMAP, finding, "the layer " + effect);
        }
    }

    private void buffer(Section source) {
        if (source.isFalse("clear_after_reading")) {
            findings.addValue(Rule.STALE_BUFFER_REMARKS, source, "clear_after_reading", "Set it to true.");
        }
        if (source.is("filter", "passthrough") || source.is("filter", "voxel")) {
            band(source, source.number(LOWEST), source.number(HIGHEST));
        } else if (source.text("filter").isPresent()) {
            boolean limited = source.written(LOWEST).isPresent()
                    || source.written(HIGHEST).isPresent();
            findings.add(
                    Rule.FILTER_NONE,
                    limited ? ERROR : WARNING,
                    source,
                    "filter",
                    "is " + Text.quote(source.text("filter").get()) + ", neither passthrough nor voxel",
                    "Set it to \"passthrough\".");
        }
    }

    private void frustum(Section source) {
        if (source.number("decay_acceleration") <= 0 && !source.mayBe("data_type", "LaserScan")) {
            findings.addValue(
                    Rule.FRUSTUM_CLEARING_INERT,
                    source,
                    "decay_acceleration",
                    "Set it above zero, or set clearing to false.");
        }
        if (source.number("min_z") >= source.number("max_z")) {
            findings.add(
                    Rule.FRUSTUM_IMPLAUSIBLE,
                    source,
                    "min_z",
                    source.stated("min_z") + ", and max_z " + source.stated("max_z"),
                    "Set them to the sensor's nearest and farthest range.");
        }
        double model = source.number("model_type");
        boolean idleScan = source.is("data_type", "LaserScan") && source.number("decay_acceleration") <= 0;
        source.text("sensor_frame")
                .filter(frame -> model == 0 && !idleScan && !frame.isEmpty())
                .filter(frame -> !Block.isOptical(frame))
                .ifPresent(frame -> findings.add(
                        Rule.FRUSTUM_FRAME,
                        source,
                        "sensor_frame",
                        "is " + Text.quote(frame) + ", which does not look like an optical frame",
                        "Name the camera's optical frame, whose z points forward. For a lidar, set model_type to 1."));
        angle(source, "vertical_fov_angle", Math.PI);
        angle(source, "horizontal_fov_angle", model == 1 || Double.isNaN(model) ? WIDEST_LIDAR : Math.PI);
    }

    private void angle(Section source, String key, double widest) {
        if (source.number(key) <= 0 || source.number(key) >= widest) {
            findings.addValue(
                    Rule.FRUSTUM_IMPLAUSIBLE,
                    source,
                    key,
                    (key.startsWith("horizontal") && source.number(key) >= widest && source.number(key) < WIDEST_LIDAR
                                    ? "No camera sees so wide. If the sensor is a lidar, set model_type to 1. If not, write"
                                    : "Write")
                            + Text.format(" the full angle in radians, above 0 and below %.2f.", widest));
        }
    }

    private void band(Section source, double lowest, double highest) {
        if (highest <= lowest) {
            Section capping = highest < source.number(HIGHEST) ? layer : source;
            findings.add(
                    Rule.HEIGHT_BAND_EMPTY,
                    capping,
                    HIGHEST,
                    capping.stated(HIGHEST) + ", not above the lowest accepted height of " + Text.number(lowest) + " m",
                    "Raise it, or lower " + LOWEST + ". A source does not inherit its layer's limits.");
        }
    }

    private double highest(Section source) {
        return Math.min(source.number(HIGHEST), layer.number(HIGHEST));
    }

    private void rays(LayerKind kind) {
        if (!marking.isEmpty() && mayClear.isEmpty()) {
            findings.addValue(Rule.NO_CLEARING_SOURCE, marking.get(0), "clearing", "Set it to true.");
        }
        // An ObstacleLayer clears in the plane, so a laser's misses clear a cloud's marks too.
        boolean clearsInPlane = kind == LayerKind.OBSTACLE
                && mayClear.stream()
                        .anyMatch(source -> !source.is("data_type", CLOUD) && source.isTrue("inf_is_valid"));
        if (!clearsInPlane
                && mayClear.stream()
                        .noneMatch(source -> source.mayBe("data_type", CLOUD) && !(source.number(LOWEST) > 0))) {
            clouds().stream()
                    .findFirst()
                    .ifPresent(source -> findings.add(
                            Rule.VOXEL_LAYER_CANNOT_CLEAR,
                            source.line(),
                            source.path(),
                            "marks from a cloud, and no clearing cloud keeps the floor",
                            "Use STVL, or add a clearing PointCloud2 source with " + LOWEST + " at most 0 and "
                                    + HIGHEST + " set."));
        }
        double traced = mayClear.stream()
                .mapToDouble(source -> source.number("raytrace_max_range"))
                .max()
                .orElse(Double.NaN);
        boolean clears = mayClear.stream().anyMatch(source -> source.isTrue("clearing"));
        for (Section source : marking) {
            if (clears && source.number("obstacle_max_range") > traced) {
                findings.add(
                        Rule.RAYTRACE_SHORTER_THAN_MARKING,
                        source,
                        "obstacle_max_range",
                        source.stated("obstacle_max_range") + ", but rays clear to " + Text.number(traced) + " m only",
                        "Raise raytrace_max_range to at least as far.");
            }
        }
    }

    private void grid() {
        double voxels = layer.number("z_voxels");
        if (voxels > MOST_Z_VOXELS) {
            findings.addValue(
                    Rule.VOXEL_GRID_TOO_SHORT, layer, "z_voxels", "Use at most 16, and raise z_resolution instead.");
        }
        double top = layer.number("origin_z") + Math.min(voxels, MOST_Z_VOXELS) * layer.number("z_resolution");
        for (Section source : clouds()) {
            if (highest(source) > top + HEIGHT_ROUNDING) {
                findings.add(
                        Rule.VOXEL_GRID_TOO_SHORT,
                        layer,
                        "z_resolution",
                        layer.stated("z_resolution") + ", so the grid ends at " + Text.number(top) + " m, but "
                                + source.path() + " accepts points up to " + Text.number(highest(source)) + " m",
                        "Raise z_resolution, or lower " + HIGHEST + ".");
            }
        }
    }

    private List<Section> clouds() {
        return marking.stream().filter(source -> source.is("data_type", CLOUD)).toList();
    }
}
