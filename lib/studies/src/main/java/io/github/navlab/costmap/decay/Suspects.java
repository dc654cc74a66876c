package io.github.navlab.costmap.decay;

import io.github.navlab.core.DecayLaw;
import io.github.navlab.costmap.Block;
import io.github.navlab.costmap.CostmapSettings;
import io.github.navlab.costmap.LayerKind;
import io.github.navlab.costmap.PlanarLidar;
import io.github.navlab.costmap.Playback;
import io.github.navlab.costmap.RangeSensor;
import io.github.navlab.costmap.Ranging;
import io.github.navlab.costmap.decay.Remedies.Suspect;
import io.github.navlab.io.Text;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;

/**
 * The settings that may keep a layer from marking or clearing, each with a value to try. These are only hypotheses:
 * {@link Remedies} keeps those that help. Of two fixes for one fault, the simpler comes first.
 *
 * @hidden
 */
public final class Suspects {
    private static final String LOWEST = "min_obstacle_height";
    private static final String HIGHEST = "max_obstacle_height";

    /** The values that are tried, in seconds and metres. They are usual in Nav2's and STVL's own examples. */
    private static final double DECAY = 10, ACCELERATION = 5, HEIGHT = 2, RANGE = 2.5, NEAR = 0.4, FAR = 5;

    private static final double ABOVE_FLOOR = 0.05, BELOW_FLOOR = -0.1, ABOVE_WALLS = 10, SPARE = 0.5;

    /** A frustum's angle above this is not in radians. */
    private static final double FULL_TURN = 7;

    private final Block layer;
    private final CostmapSettings costmap;
    private final Map<String, RangeSensor> known;
    private final Map<String, Suspect> byKey = new LinkedHashMap<>();

    private Suspects(CostmapSettings settings, String name, Map<String, RangeSensor> known) {
        costmap = StudiedLayer.withRealSources(settings, name);
        layer = new Block(costmap, name);
        this.known = known;
        marking();
        if (layer.kind() == LayerKind.STVL) {
            decay();
        }
    }

    /** For a bench whose sensor stops sending points. */
    public static List<Suspect> ofSilence(CostmapSettings settings, String layer) {
        Suspects suspects = new Suspects(settings, layer, Map.of());
        for (Block source : suspects.stvlSources("marking")) {
            suspects.add(
                    true,
                    source.key("clear_after_reading"),
                    true,
                    "the last cloud stays in the buffer, and each update marks it again");
        }
        return List.copyOf(suspects.byKey.values());
    }

    /** For a bench whose sensors work. */
    public static List<Suspect> ofLive(CostmapSettings settings, String layer, Map<String, RangeSensor> known) {
        Suspects suspects = new Suspects(settings, layer, known);
        suspects.layer.sources("marking").forEach(suspects::falseMarks);
        suspects.stvlSources("clearing").forEach(suspects::frustum);
        if (suspects.layer.kind() != LayerKind.STVL) {
            suspects.rays();
        }
        return List.copyOf(suspects.byKey.values());
    }

    private List<Block> stvlSources(String role) {
        return layer.kind() == LayerKind.STVL ? layer.sources(role) : List.of();
    }

    private void marking() {
        boolean stvl = layer.kind() == LayerKind.STVL;
        add(true, layer.key("enabled"), true, "the layer does nothing");
        add(
                layer.integer("combination_method") != 0,
                layer.key("combination_method"),
                1,
                "the layer's marks do not reach the costmap");
        if (layer.kind() != LayerKind.OBSTACLE) {
            add(
                    BenchTarget.stack(layer) > 0,
                    layer.key("mark_threshold"),
                    0,
                    "a cell needs more marked voxels than the sensor gives it");
        }
        windowSize();
        List<Block> marking = layer.sources("marking");
        for (Block source : marking.isEmpty() ? layer.sources() : marking) {
            add(true, source.key("marking"), true, "the source marks nothing");
            if (stvl) {
                add(true, source.key("enabled"), true, "the source marks nothing");
                add(
                        source.integer("voxel_min_points") > 1,
                        source.key("voxel_min_points"),
                        0,
                        "the voxel filter drops the obstacle's points");
            }
            add(
                    source.number("observation_persistence") < 0,
                    source.key("observation_persistence"),
                    0.0,
                    "every message is too old as it arrives");
            MarkingZone zone = MarkingZone.of(source);
            add(
                    zone.far() < zone.near() + SPARE,
                    source.key(stvl ? "obstacle_range" : "obstacle_max_range"),
                    zone.near() + RANGE,
                    "obstacles are out of range");
            heights(source, zone);
        }
    }

    private void windowSize() {
        int needed = 2
                * (int) Math.ceil(Math.max(
                                BenchTarget.pastFootprint(costmap),
                                MarkingZone.shared(layer).near())
                        + SPARE);
        if (costmap.flag("rolling_window") && costmap.number("width") < needed) {
            String advice = stated("width")
                    + ", so the costmap ends before the layer can mark anything outside the footprint. Set width and height to "
                    + needed + " or more.";
            byKey.put(
                    "width",
                    new Suspect(
                            advice,
                            settings -> settings.with("width", needed)
                                    .with("height", Math.max(needed, settings.number("height")))));
        }
    }

    private void heights(Block source, MarkingZone zone) {
        RangeSensor sensor = known.get(source.name());
        double plane =
                sensor instanceof PlanarLidar ? Ranging.of(sensor).mount().z() : Double.NaN;
        String dropped = Double.isNaN(plane)
                ? "every point above the floor is dropped"
                : "the scan, " + Text.measured(plane) + " m above the floor, is dropped";
        double lowest = Double.isNaN(plane) ? zone.low() : plane;
        for (Block block : layer.kind() == LayerKind.STVL ? List.of(source) : List.of(source, layer)) {
            add(
                    block.number(HIGHEST) <= lowest,
                    block.key(HIGHEST),
                    Math.max(HEIGHT, Math.ceil(lowest + SPARE)),
                    dropped);
            add(block.number(LOWEST) > plane, block.key(LOWEST), 0.0, dropped);
        }
        if (layer.kind() == LayerKind.VOXEL && MarkingZone.gridTop(layer) <= lowest + BenchTarget.SIDE) {
            double size = (lowest + HEIGHT - layer.number("origin_z")) / Math.max(1, layer.integer("z_voxels"));
            add(
                    true,
                    layer.key("z_resolution"),
                    Math.ceil(100 * size) / 100,
                    "the voxel grid ends at a height of " + Text.measured(MarkingZone.gridTop(layer))
                            + " m, below the points");
        }
    }

    private void decay() {
        add(true, layer.key("mapping_mode"), false, "nothing reaches the costmap");
        DecayLaw law = costmap.decayLaw(layer.layer());
        double period = 1 / Playback.frequency(costmap);
        double decay = Math.max(DECAY, Math.ceil(2 * period));
        add(
                true,
                layer.key("decay_model"),
                0,
                law.model() == DecayLaw.Model.EXPONENTIAL
                        ? "a mark's life shrinks exponentially, and never ends outside a frustum"
                        : "marks are persistent");
        add(
                DecayLaw.linear(law.decay()).isExpired(period, 0),
                layer.key("voxel_decay"),
                decay,
                "a mark expires before the next update can draw it");
        add(Double.isInfinite(law.decay()), layer.key("voxel_decay"), decay, "marks never expire");
        for (Block source : layer.sources("clearing")) {
            double acceleration = source.number("decay_acceleration");
            add(
                    law.isExpired(period, acceleration) && !law.isExpired(period, 0),
                    source.key("decay_acceleration"),
                    0.0,
                    "the frustum removes a mark before it is drawn");
        }
    }

    private void falseMarks(Block source) {
        if (source.takesScans()) {
            RangeSensor lidar = known.get(source.name());
            double reach = lidar == null ? Double.NaN : Ranging.of(lidar).far();
            add(
                    MarkingZone.of(source).far() >= reach,
                    source.key(layer.kind() == LayerKind.STVL ? "obstacle_range" : "obstacle_max_range"),
                    Math.max(reach / 2, Math.floor(10 * (reach - SPARE)) / 10),
                    "with inf_is_valid a beam that hits nothing marks a cell at the lidar's range, "
                            + Text.measured(reach) + " m");
            return;
        }
        if (layer.kind() == LayerKind.STVL) {
            add(
                    !MarkingZone.hasHeightFilter(source),
                    source.key("filter"),
                    "passthrough",
                    "the height limits are ignored, and the floor is marked");
        }
        // An ObstacleLayer's own limit keeps the floor for clearing. Not every release of VoxelLayer has that limit.
        Block limiting = layer.kind() == LayerKind.OBSTACLE ? layer : source;
        add(
                limiting.number(LOWEST) <= 0,
                limiting.key(LOWEST),
                ABOVE_FLOOR,
                "points on a floor at z = 0 are marked",
                " If your floor is lower in the costmap's frame, use a height just above your floor.");
    }

    private void frustum(Block source) {
        if (source.takesScans()) {
            return;
        }
        boolean lidar = AssumedSensors.isLidar(source);
        add(lidar, source.key("model_type"), 1, "the 3-D lidar has a camera's frustum, which points at the ceiling");
        if (!lidar && source.namesBodyFrame()) {
            String key = source.key("sensor_frame");
            String advice = stated(key) + ", which is not an optical frame. STVL takes its z axis as forward, so the"
                    + " frustum points at the ceiling. Name the camera's optical frame, or remove the key to use the"
                    + " cloud's own frame.";
            byKey.put(key, new Suspect(advice, settings -> settings.withDefault(key)));
        }
        add(
                source.number("decay_acceleration") <= 0,
                source.key("decay_acceleration"),
                ACCELERATION,
                "the frustum clears nothing",
                " First check that the frustum is no larger than the sensor's true view.");
        add(
                !source.flag("marking") && source.number("observation_persistence") > 0,
                source.key("observation_persistence"),
                0.0,
                "STVL drops the readings of this source, which only clears");
        if (source.number("min_z") >= source.number("max_z")) {
            add(source.number("min_z") > 2 * NEAR, source.key("min_z"), NEAR, "the frustum is empty");
            add(source.number("max_z") < FAR, source.key("max_z"), FAR, "the frustum is empty");
        }
        for (String angle : List.of("horizontal_fov_angle", "vertical_fov_angle")) {
            add(
                    source.number(angle) > FULL_TURN,
                    source.key(angle),
                    Math.floor(100 * Math.toRadians(source.number(angle))) / 100,
                    "it seems to be in degrees, not radians");
        }
    }

    private void rays() {
        MarkingZone marks = MarkingZone.hull(layer).orElse(new MarkingZone(0, HEIGHT, 0, RANGE));
        for (Block source : layer.sources()) {
            add(source.flag("marking"), source.key("clearing"), true, "the source clears nothing");
            add(
                    source.takesScans(),
                    source.key("inf_is_valid"),
                    true,
                    "a beam that hits nothing clears nothing",
                    " The lidar must report such a beam as +inf, and its range must be above obstacle_max_range.");
            add(
                    source.number("raytrace_max_range") < marks.far(),
                    source.key("raytrace_max_range"),
                    marks.far() + SPARE,
                    "marks that are farther away are not cleared");
            add(
                    source.number("raytrace_min_range") > marks.near(),
                    source.key("raytrace_min_range"),
                    marks.near(),
                    "marks that are nearer are not cleared");
            add(
                    source.number("expected_update_rate") > 0 && known.containsKey(source.name()),
                    source.key("expected_update_rate"),
                    0.0,
                    "the slower sensor is overdue, which stops all clearing");
            if (!source.flag("marking")) {
                add(
                        !source.takesScans() && source.number(LOWEST) > 0,
                        source.key(LOWEST),
                        BELOW_FLOOR,
                        "points on the floor are dropped, and their rays with them");
                add(
                        source.number(HIGHEST) < ABOVE_WALLS,
                        source.key(HIGHEST),
                        ABOVE_WALLS,
                        "higher points are dropped, and their rays with them");
            }
        }
        layer.sources("marking").stream()
                .filter(source -> !source.takesScans())
                .filter(source -> AssumedSensors.sameTopic(source).stream()
                        .noneMatch(other -> other.flag("clearing") && !other.flag("marking")))
                .forEach(source ->
                        clearingTwin(source, Math.max(source.number("raytrace_max_range"), marks.far() + SPARE)));
    }

    private void clearingTwin(Block source, double range) {
        String name = source.name() + "_clear";
        String twin = layer.key(name) + ".";
        String advice = "The height limits of " + Text.quote(source.name())
                + " drop points for clearing as well as for marking."
                + " Add a second source on the same topic that only clears, and keeps the floor.";
        if (!costmap.sources(layer.layer()).contains(name)) {
            byKey.put(twin, new Suspect(advice, settings -> {
                CostmapSettings added = StudiedLayer.withSource(settings, layer.layer(), name)
                        .with(twin + "topic", source.text("topic"))
                        .with(twin + "data_type", "PointCloud2")
                        .with(twin + "marking", false)
                        .with(twin + "clearing", true)
                        .with(twin + LOWEST, BELOW_FLOOR)
                        .with(twin + HIGHEST, ABOVE_WALLS)
                        .with(twin + "raytrace_max_range", range);
                String frame = source.text("sensor_frame");
                return frame.isEmpty() ? added : added.with(twin + "sensor_frame", frame);
            }));
        }
    }

    private void add(boolean plausible, String key, Object value, String consequence) {
        add(plausible, key, value, consequence, "");
    }

    /** A value that is set already is never advised. */
    private void add(boolean plausible, String key, Object value, String consequence, String caution) {
        Object wanted = plausible ? costmap.with(key, value).get(key) : costmap.get(key);
        if (!wanted.equals(costmap.get(key))) {
            String advice = stated(key) + ", so " + consequence + ". Set it to " + wanted + "." + caution;
            byKey.putIfAbsent(key, new Suspect(advice, settings -> settings.with(key, wanted)));
        }
    }

    private String stated(String key) {
        Object value = costmap.get(key);
        OptionalInt line = costmap.line(key);
        return key + " is " + (value instanceof String text ? Text.quote(text) : value)
                + (costmap.isDefault(key)
                        ? " (the default)"
                        : line.isPresent() ? " (line " + line.getAsInt() + ")" : "");
    }
}
