package io.github.navlab.costmap;

import io.github.navlab.costmap.decay.AssumedSensors;
import io.github.navlab.costmap.decay.LiveScenes;
import io.github.navlab.costmap.decay.MarkingZone;
import io.github.navlab.costmap.decay.Remedies;
import io.github.navlab.costmap.decay.StudiedLayer;
import io.github.navlab.costmap.decay.Suspects;
import io.github.navlab.geometry.Vector3;
import io.github.navlab.io.InputException;
import io.github.navlab.io.Text;
import io.github.navlab.nav2.ReleaseDifference;
import io.github.navlab.result.Result;
import io.github.navlab.result.Summary;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * What one sensor layer does with its sensors working. The layer runs alone on a robot that stands still. A small
 * obstacle appears inside the layer's own heights and ranges, and leaves; the sensors go on sending. That is played in
 * open space, and with a wall behind the obstacle. Every piece of advice has been tried in the same way. Immutable.
 *
 * <p>A LaserScan source gets a 2-D lidar's scans. A PointCloud2 source gets the clouds of a camera or a 3-D lidar, with
 * their floor. Unless they are given, the sensors are at the obstacle's height, and send a message for each update.
 */
public final class LiveBench extends Result {
    private final Block layer;
    private final Map<String, RangeSensor> known;
    private final LiveScenes scenes;
    private final Remedies remedies;
    private final LiveScenes advised;
    private final List<String> warnings;

    private LiveBench(CostmapSettings settings, String name, Map<String, RangeSensor> known) {
        layer = new Block(StudiedLayer.withRealSources(settings, name), name);
        this.known = known;
        Map<CostmapSettings, LiveScenes> played = new HashMap<>();
        Function<CostmapSettings, LiveScenes> play =
                tried -> played.computeIfAbsent(tried, unplayed -> LiveScenes.of(unplayed, name, known));
        scenes = play.apply(settings);
        remedies = Remedies.find(
                settings,
                Suspects.ofLive(settings, name, known),
                scenes.faults(),
                tried -> play.apply(tried).faults());
        advised = play.apply(remedies.settings());
        warnings = Stream.concat(
                        settings.warnings().stream(),
                        releaseDifferences().stream()
                                .filter(row -> play.apply(settings.withRelease(
                                                        row.releases().get(0)))
                                                .faults()
                                        != scenes.faults())
                                .map(ReleaseDifference::warning))
                .toList();
    }

    /** Runs the costmap's first STVL, or else VoxelLayer, or else ObstacleLayer. One that can mark is preferred. */
    public static LiveBench of(CostmapSettings settings) {
        return of(settings, StudiedLayer.choose(settings));
    }

    /** Runs a named STVL, VoxelLayer or ObstacleLayer. */
    public static LiveBench of(CostmapSettings settings, String layer) {
        return of(settings, layer, Map.of());
    }

    /** The same with the robot's own sensors, by the name of their source. The other sources get assumed sensors. */
    public static LiveBench of(CostmapSettings settings, String layer, Map<String, RangeSensor> sensors) {
        Map<String, RangeSensor> known = new HashMap<>(sensors);
        List<String> names = settings.sources(layer);
        for (String name : sensors.keySet()) {
            if (!names.contains(name)) {
                throw new InputException(Text.quote(layer) + " has no source " + Text.quote(name) + ". "
                        + Text.choices(name, names, "sources"));
            }
        }
        known.replaceAll((source, sensor) -> AssumedSensors.withFloor(sensor));
        return new LiveBench(settings, layer, known);
    }

    public String layer() {
        return layer.layer();
    }

    /** With nothing but the floor behind the obstacle. */
    public Clearing openSpace() {
        return scenes.openSpace();
    }

    /** With a wall half a metre behind the obstacle. */
    public Clearing wallBehind() {
        return scenes.wallBehind();
    }

    /** The obstacles that fare worse, by a phrase such as "a person in open space". */
    public Map<String, Clearing> worseCases() {
        return Collections.unmodifiableMap(scenes.others());
    }

    /** All scenes by such a phrase: the two above, and then the worse cases. */
    public Map<String, Clearing> scenes() {
        Map<String, Clearing> all = new LinkedHashMap<>();
        all.put(LiveScenes.OPEN_SPACE, openSpace());
        all.put(LiveScenes.WALL_BEHIND, wallBehind());
        all.putAll(scenes.others());
        return all;
    }

    /** Where the obstacle was, in the robot's frame. */
    public Vector3 obstacle() {
        return new Vector3(scenes.target().ahead(), 0, scenes.target().height());
    }

    /** A sentence or two for each setting that should change; empty if no change helped. */
    public List<String> advice() {
        return layer.sources().isEmpty()
                ? List.of("Name each sensor in " + layer.key("observation_sources")
                        + ", and give it a block of that name below " + layer() + ".")
                : remedies.advice();
    }

    /** The settings with all that advice taken. */
    public CostmapSettings advisedSettings() {
        return remedies.settings();
    }

    /** The keys that the advice changes, with their new values. */
    public Map<String, Object> advisedValues() {
        CostmapSettings before = layer.costmap();
        CostmapSettings after = StudiedLayer.withRealSources(advisedSettings(), layer());
        Set<String> old = Set.copyOf(before.keys());
        Map<String, Object> values = new LinkedHashMap<>();
        after.keys().stream()
                .filter(key -> old.contains(key) ? !before.get(key).equals(after.get(key)) : !after.isDefault(key))
                .forEach(key -> values.put(key, after.get(key)));
        return values;
    }

    @Override
    public Summary summary() {
        if (layer.sources().isEmpty()) {
            return new Summary(Text.quote(layer()) + " never marks an obstacle, because it has no sensor.")
                    .advise(advice().get(0));
        }
        Summary summary = new Summary("With its sensors working, " + Text.quote(layer()) + " " + scenes.verdict());
        advice().forEach(summary::advise);
        List<String> added = addedSources();
        if (!added.isEmpty()) {
            summary.advise("Inside " + layer() + ", replace observation_sources with these lines:", added);
        }
        addScenes(summary);
        summary.lines(explanations());
        summary.line("The obstacle was " + scenes.target() + ".")
                .lines(sensors())
                .lines(
                        MarkingZone.hull(layer)
                                .map(zone -> "The layer is blind to anything " + zone.outside() + "." + edge(zone))
                                .stream()
                                .toList());
        if (layer.kind() == LayerKind.VOXEL) {
            summary.line("A sensor clears only from inside the voxel grid, which reaches from "
                    + Text.measured(layer.number("origin_z")) + " m up to " + Text.measured(MarkingZone.gridTop(layer))
                    + " m.");
        }
        summary.thenDetails();
        summary.row("source", "topic", "sensor", "marks", "clears");
        for (Block source : layer.sources()) {
            summary.row(
                    source.name(),
                    source.topic(),
                    AssumedSensors.name(sensor(source)),
                    layer.sources("marking").contains(source) ? "yes" : "no",
                    layer.sources("clearing").contains(source) ? "yes" : "no");
        }
        return summary;
    }

    @Override
    public List<Path> inputs() {
        return layer.costmap().inputs();
    }

    /** Names values that STVL does not know and, if no release was given, each release that would answer otherwise. */
    @Override
    public List<String> warnings() {
        return warnings;
    }

    /** A rolling costmap may end before the layer's range does. */
    private String edge(MarkingZone zone) {
        double half = StudiedLayer.halfWindow(layer.costmap());
        return half < zone.far() ? " The costmap itself ends " + Text.measured(half) + " m from the robot." : "";
    }

    /** One row for each scene; with advice, before and after it. */
    private void addScenes(Summary summary) {
        if (advice().isEmpty()) {
            scenes().forEach(summary::row);
            return;
        }
        summary.row("simulated", "now", advice().size() == 1 ? "with this change" : "with these changes");
        summary.row(LiveScenes.OPEN_SPACE, openSpace(), advised.openSpace());
        summary.row(LiveScenes.WALL_BEHIND, wallBehind(), advised.wallBehind());
        Stream.of(scenes, advised)
                .flatMap(played -> played.others().keySet().stream())
                .distinct()
                .forEach(scene -> summary.row(scene, scenes.outcome(scene), advised.outcome(scene)));
        if (!scenes.markingNothing().isEmpty() || !advised.markingNothing().isEmpty()) {
            summary.row("an empty floor", emptyFloor(scenes), emptyFloor(advised));
        }
    }

    private static String emptyFloor(LiveScenes scenes) {
        return scenes.markingNothing().isEmpty() ? "not marked" : "marked";
    }

    /** What the advice leaves unexplained. */
    private List<String> explanations() {
        if (advised.openSpace().outcome() == DecayOutcome.NEVER_MARKS) {
            return List.of(
                    known.isEmpty()
                            ? "None of the settings that navlab tried explains this."
                            : "The given sensors see nothing straight ahead within the layer's heights and ranges.");
        }
        List<String> lines = new ArrayList<>();
        boolean ghostsRemain = advised.openSpace().outcome() == DecayOutcome.NEVER_CLEARS
                || !advised.lastingGhosts().isEmpty();
        if (ghostsRemain && layer.kind() != LayerKind.STVL) {
            lines.add(
                    "This layer clears a mark only when a ray to a farther point crosses it. STVL clears by age instead.");
        }
        for (Block source : scenes.trustedWithFloor()) {
            lines.add(
                    Text.quote(source.name())
                            + " would mark a floor at z = 0. navlab assumes that your floor is lower, or is not in its clouds.");
        }
        return lines;
    }

    private List<String> addedSources() {
        List<String> names = new ArrayList<>(
                StudiedLayer.withRealSources(advisedSettings(), layer()).sources(layer()));
        names.removeAll(layer.costmap().sources(layer()));
        List<String> lines = new ArrayList<>();
        for (String name : names) {
            String prefix = layer.key(name) + ".";
            List<String> pairs = advisedValues().entrySet().stream()
                    .filter(value -> value.getKey().startsWith(prefix))
                    .map(value -> value.getKey().substring(prefix.length()) + ": "
                            + (value.getValue() instanceof String text
                                    ? "'" + text.replace("'", "''") + "'"
                                    : value.getValue()))
                    .toList();
            int half = pairs.size() / 2;
            lines.add(name + ": {" + String.join(", ", pairs.subList(0, half)) + ",");
            lines.add("  " + String.join(", ", pairs.subList(half, pairs.size())) + "}");
        }
        if (!lines.isEmpty()) {
            lines.add(0, "observation_sources: " + advisedSettings().text(layer.key("observation_sources")));
        }
        return lines;
    }

    private List<String> sensors() {
        List<String> assumed = layer.sources().stream()
                .filter(source -> AssumedSensors.given(source, known).isEmpty())
                .map(source -> "a " + AssumedSensors.name(sensor(source)))
                .distinct()
                .toList();
        if (assumed.isEmpty()) {
            return List.of();
        }
        boolean planar = layer.sources("marking").stream().allMatch(Block::takesScans);
        return List.of("navlab assumed " + String.join(" and ", assumed) + " at that height."
                + (planar ? " A 2-D lidar misses everything above or below its plane." : ""));
    }

    private RangeSensor sensor(Block source) {
        return AssumedSensors.given(source, known).orElse(AssumedSensors.of(source, scenes.target()));
    }

    /** The differences between releases that could change this layer's answer. */
    private List<ReleaseDifference> releaseDifferences() {
        if (layer.costmap().release().isPresent() || layer.kind() == LayerKind.STVL) {
            return List.of();
        }
        if (layer.integer("combination_method") > 1) {
            return List.of(ReleaseDifference.METHOD_ABOVE_1_WRITES_NOTHING);
        }
        if (layer.kind() == LayerKind.VOXEL) {
            boolean limits = layer.sources("marking").stream()
                    .anyMatch(source ->
                            Math.max(0, source.number("min_obstacle_height")) < layer.number("min_obstacle_height"));
            return limits ? List.of(ReleaseDifference.VOXEL_LAYER_IGNORES_MIN_HEIGHT) : List.of();
        }
        // In a scan's plane, a range in 3-D is the range in 2-D.
        return layer.sources("marking").stream().allMatch(Block::takesScans)
                ? List.of()
                : List.of(ReleaseDifference.OBSTACLE_RANGE_IN_3D);
    }
}
