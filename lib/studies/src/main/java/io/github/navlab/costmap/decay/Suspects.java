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
    static final String LOWEST = "min_obstacle_height";
    static final String HIGHEST = "max_obstacle_height";

    /** The values that are tried, in seconds and metres. They are usual in Nav2's and STVL's own examples. */
    private static final double DECAY = 10, HEIGHT = 2, RANGE = 2.5, ABOVE_FLOOR = 0.05;

    /** Metres to spare. */
    static final double SPARE = 0.5;

    /** A robot that needs a wider window than this, in metres, has its size in the wrong unit. */
    private static final int WIDEST_WINDOW = 12;

    final Block layer;
    private final CostmapSettings costmap;
    final Map<String, RangeSensor> known;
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
        suspects.layer.sources("marking").stream().filter(Block::takesScans).forEach(suspects::markedMisses);
        suspects.markingTheFloor().forEach(suspects::markedFloor);
        new ClearingSuspects(suspects).addAll();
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
            if (!stvl) {
                add(
                        zone.far() <= zone.near(),
                        source.key("obstacle_min_range"),
                        0.0,
                        "no range is left in which to mark");
            }
            add(zone.far() < SPARE, source.key(source.markingRange()), RANGE, "obstacles are out of range");
            heights(source, zone);
        }
    }

    private void windowSize() {
        int needed = 2
                * (int) Math.ceil(Math.max(
                                BenchTarget.pastFootprint(costmap),
                                MarkingZone.shared(layer).near())
                        + SPARE);
        if (costmap.flag("rolling_window") && costmap.number("width") < needed && needed <= WIDEST_WINDOW) {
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
        boolean tooHigh = zone.isEmpty() && zone.low() >= HEIGHT;
        double lowest = Double.isNaN(plane) ? (tooHigh ? 0 : zone.low()) : plane;
        for (Block block : layer.kind() == LayerKind.STVL ? List.of(source) : List.of(source, layer)) {
            add(
                    block.number(HIGHEST) < lowest + ABOVE_FLOOR,
                    block.key(HIGHEST),
                    Math.max(HEIGHT, Math.ceil(lowest + SPARE)),
                    dropped,
                    block.number(LOWEST) < AssumedSensors.FAR_BELOW_ZERO
                            ? " Skip this if your floor is below z = 0 in the costmap's frame; navlab cannot simulate that."
                            : "");
            add(block.number(LOWEST) > plane, block.key(LOWEST), 0.0, dropped);
            add(tooHigh && block.number(LOWEST) >= HEIGHT, block.key(LOWEST), ABOVE_FLOOR, dropped);
        }
        gridHeight(lowest, "which is too low for the points");
    }

    /** A VoxelLayer's grid must reach above this height. */
    void gridHeight(double height, String consequence) {
        if (layer.kind() == LayerKind.VOXEL && MarkingZone.gridTop(layer) <= height + BenchTarget.SIDE) {
            double size = (height + HEIGHT - layer.number("origin_z")) / Math.max(1, MarkingZone.zVoxels(layer));
            add(
                    true,
                    layer.key("z_resolution"),
                    Math.ceil(100 * size) / 100,
                    "the voxel grid ends at a height of " + Text.measured(MarkingZone.gridTop(layer)) + " m, "
                            + consequence);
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
                (law.model() == DecayLaw.Model.LINEAR ? "" : "with the linear model ")
                        + "a mark expires before the next update can draw it");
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

    private void markedMisses(Block source) {
        RangeSensor lidar = known.get(source.name());
        double reach = lidar == null ? Double.NaN : Ranging.of(lidar).far();
        add(
                MarkingZone.of(source).far() >= reach,
                source.key(source.markingRange()),
                Math.max(reach / 2, Math.floor(10 * (reach - SPARE)) / 10),
                "with inf_is_valid a beam that hits nothing marks a cell at the lidar's range, " + Text.measured(reach)
                        + " m");
    }

    /** The sources of clouds that mark an empty floor, once the suspects so far are fixed so that they can mark. */
    private List<Block> markingTheFloor() {
        if (layer.sources().stream().allMatch(Block::takesScans)) {
            return List.of();
        }
        // A threshold may be what keeps the floor out.
        Map<String, Suspect> fixes = new LinkedHashMap<>(byKey);
        fixes.remove(layer.key("mark_threshold"));
        Block fixed = new Block(Remedies.fixed(costmap, List.copyOf(fixes.values())), layer.layer());
        return new LiveRun(fixed, BenchTarget.within(fixed, known), known)
                .markingNothing().stream()
                        .map(source -> new Block(costmap, source.layer(), source.path()))
                        .filter(source -> !source.takesScans() && !AssumedSensors.hearsNoFloorAtZero(source, known))
                        .toList();
    }

    private void markedFloor(Block source) {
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
                " Skip this if your floor is lower in the costmap's frame, or is not in these clouds.");
    }

    void add(boolean plausible, String key, Object value, String consequence) {
        add(plausible, key, value, consequence, "");
    }

    /** A value that is set already is never advised. */
    void add(boolean plausible, String key, Object value, String consequence, String caution) {
        Object wanted = plausible ? costmap.with(key, value).get(key) : costmap.get(key);
        if (!wanted.equals(costmap.get(key))) {
            String advice = stated(key) + ", so " + consequence + ". Set it to " + wanted + "." + caution;
            byKey.putIfAbsent(key, new Suspect(advice, settings -> settings.with(key, wanted)));
        }
    }

    /** A suspect whose advice or fix is more than one value. */
    void add(String key, Suspect suspect) {
        byKey.put(key, suspect);
    }

    String stated(String key) {
        Object value = costmap.get(key);
        OptionalInt line = costmap.line(key);
        return key + " is " + (value instanceof String text ? Text.quote(text) : value)
                + (costmap.isDefault(key)
                        ? " (the default)"
                        : line.isPresent() ? " (line " + line.getAsInt() + ")" : "");
    }
}
