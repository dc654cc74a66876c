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
import java.util.stream.Collectors;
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
        all.put("an obstacle in open space", openSpace());
        all.put("an obstacle with a wall behind", wallBehind());
        all.putAll(scenes.others());
        return all;
    }

    /** Where the obstacle was, in the robot's frame. */
    public Vector3 obstacle() {
        return new Vector3(scenes.target().ahead(), 0, scenes.target().height());
    }

    /** A sentence or two for each setting that should change; empty if no change helped. */
    public List<String> advice() {
        return remedies.advice();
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
                    .advise("Name each sensor in " + layer.key("observation_sources")
                            + ", and give it a block of that name below " + layer() + ".");
        }
        Summary summary = new Summary("With its sensors working, " + Text.quote(layer()) + " " + verdict(scenes));
        advice().forEach(summary::advise);
        if (!advice().isEmpty()) {
            List<String> added = addedSources();
            if (!added.isEmpty()) {
                summary.advise("Write this below " + layer() + ":", added);
            }
            summary.advise("Simulated with " + (advice().size() == 1 ? "this change" : "these changes") + ", the layer "
                    + verdict(advised));
        }
        scenes().forEach(summary::row);
        summary.lines(explanations());
        summary.line("The obstacle was " + scenes.target() + ". " + sensors())
                .lines(MarkingZone.hull(layer)
                        .map(zone -> "The layer is blind to anything " + zone.outside() + planeOnly() + ".")
                        .stream()
                        .toList())
                .thenDetails();
        summary.row("source", "topic", "sensor", "marks", "clears");
        for (Block source : layer.sources()) {
            summary.row(
                    source.name(),
                    source.text("topic"),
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

    private static String verdict(LiveScenes scenes) {
        if (scenes.openSpace().outcome() == DecayOutcome.NEVER_MARKS) {
            return "never marks an obstacle.";
        }
        String verdict = "never clears an obstacle, even with a wall behind it.";
        if (scenes.openSpace().outcome() == DecayOutcome.CLEARS) {
            verdict = "clears an obstacle "
                    + Text.measured(scenes.openSpace().clearedAfterSeconds().orElseThrow()) + " s after it leaves.";
        } else if (scenes.wallBehind().outcome() == DecayOutcome.CLEARS) {
            verdict = "clears an obstacle only if there is a wall behind it.";
        }
        verdict += scenes.lastingGhosts().isEmpty()
                ? ""
                : " It never clears " + String.join(", or ", scenes.lastingGhosts()) + ".";
        for (Block source : scenes.markingNothing()) {
            verdict += " Its source " + Text.quote(source.name()) + " also marks "
                    + (source.takesScans() ? "the beams that hit nothing." : "the floor, if that is at z = 0.");
        }
        for (Block source : scenes.blind()) {
            verdict += " Its source " + Text.quote(source.name()) + " marks nothing.";
        }
        return verdict;
    }

    /** What the advice leaves unexplained. */
    private List<String> explanations() {

        if (advised.openSpace().outcome() == DecayOutcome.NEVER_MARKS) {
            return List.of(
                    known.isEmpty()
                            ? "None of the settings that navlab tried explains this."
                            : "The given sensors see nothing straight ahead within the layer's heights and ranges.");
        }
        boolean ghostsRemain = advised.openSpace().outcome() == DecayOutcome.NEVER_CLEARS
                || !advised.lastingGhosts().isEmpty();
        return ghostsRemain && layer.kind() != LayerKind.STVL
                ? List.of(
                        "This layer clears a mark only when a ray to a farther point crosses it. STVL needs no ray: it clears by age.")
                : List.of();
    }

    private List<String> addedSources() {
        List<String> names = new ArrayList<>(
                StudiedLayer.withRealSources(advisedSettings(), layer()).sources(layer()));
        names.removeAll(layer.costmap().sources(layer()));
        List<String> lines = new ArrayList<>();
        for (String name : names) {
            String prefix = layer.key(name) + ".";
            lines.add(name + ": "
                    + advisedValues().entrySet().stream()
                            .filter(value -> value.getKey().startsWith(prefix))
                            .map(value -> value.getKey().substring(prefix.length()) + ": "
                                    + (value.getValue() instanceof String text
                                            ? "'" + text.replace("'", "''") + "'"
                                            : value.getValue()))
                            .collect(Collectors.joining(", ", "{", "}")));
        }
        if (!lines.isEmpty()) {
            lines.add(0, "observation_sources: " + advisedSettings().text(layer.key("observation_sources")));
        }
        return lines;
    }

    private String sensors() {
        List<String> assumed = layer.sources().stream()
                .filter(source -> !known.containsKey(source.name()))
                .map(source -> "a " + AssumedSensors.name(sensor(source)))
                .distinct()
                .toList();
        return assumed.isEmpty() ? "" : "navlab assumed " + String.join(" and ", assumed) + " at that height.";
    }

    private String planeOnly() {
        return layer.sources("marking").stream().allMatch(Block::takesScans)
                ? ". A 2-D lidar also misses all above or below its plane"
                : "";
    }

    private RangeSensor sensor(Block source) {
        return known.getOrDefault(source.name(), AssumedSensors.of(source, scenes.target()));
    }

    /** The differences between releases that could change this layer's answer. */
    private List<ReleaseDifference> releaseDifferences() {
        if (layer.costmap().release().isPresent() || layer.kind() == LayerKind.STVL) {
            return List.of();
        }
        if (layer.integer("combination_method") > 1) {
            return List.of(ReleaseDifference.METHOD_ABOVE_1_WRITES_NOTHING);
        }
        return List.of(
                layer.kind() == LayerKind.VOXEL
                        ? ReleaseDifference.VOXEL_LAYER_IGNORES_MIN_HEIGHT
                        : ReleaseDifference.OBSTACLE_RANGE_IN_3D);
    }
}
