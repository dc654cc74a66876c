package io.github.navlab.maps;

import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.geometry.Point;
import io.github.navlab.io.InputException;
import io.github.navlab.io.InputFiles;
import io.github.navlab.io.Limits;
import io.github.navlab.io.OutputFiles;
import io.github.navlab.io.Text;
import io.github.navlab.result.Result;
import io.github.navlab.result.Summary;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * What people add to a map: docks, named goals, and keep-out and speed zones, in the map's frame. It is immutable and
 * keeps the order of its entries. Docks and goals share one set of names; giving a name again replaces its entry.
 */
public final class MapAnnotations extends Result {
    private final List<Path> inputs;
    private final Optional<String> fingerprint;
    private final Map<String, PlanarPose> docks;
    private final Map<String, PlanarPose> goals;
    private final Map<String, MapZone> zones;

    MapAnnotations(
            List<Path> inputs,
            Optional<String> fingerprint,
            Map<String, PlanarPose> docks,
            Map<String, PlanarPose> goals,
            Map<String, MapZone> zones) {
        this.inputs = inputs;
        this.fingerprint = fingerprint;
        this.docks = Collections.unmodifiableMap(docks);
        this.goals = Collections.unmodifiableMap(goals);
        this.zones = zones;
    }

    public static MapAnnotations empty() {
        return new MapAnnotations(List.of(), Optional.empty(), Map.of(), Map.of(), Map.of());
    }

    public static MapAnnotations read(Path file) {
        return AnnotationFile.read(file);
    }

    public static MapAnnotations read(String file) {
        return read(InputFiles.path(file));
    }

    /** Records the version of the map that these were drawn on, so that a validation notices when it changes. */
    public MapAnnotations withMap(OccupancyMap map) {
        return new MapAnnotations(inputsOf(this, map), Optional.of(map.fingerprint()), docks, goals, zones);
    }

    public MapAnnotations withDock(String name, PlanarPose pose) {
        return new MapAnnotations(inputs, fingerprint, plus(docks, name, pose), minus(goals, name), zones);
    }

    public MapAnnotations withGoal(String name, PlanarPose pose) {
        return new MapAnnotations(inputs, fingerprint, minus(docks, name), plus(goals, name, pose), zones);
    }

    /** Adds a keep-out zone; its corners go in order round it, either way. */
    public MapAnnotations withKeepOut(String name, List<Point> corners) {
        return with(new MapZone(name, corners, OptionalDouble.empty()));
    }

    /** Adds a zone with a speed limit, in m/s and above zero. */
    public MapAnnotations withSpeedZone(String name, List<Point> corners, double limit) {
        return with(new MapZone(name, corners, OptionalDouble.of(Limits.positive(limit, "A speed limit"))));
    }

    /** The version of the map that these were drawn on, if recorded. */
    public Optional<String> mapFingerprint() {
        return fingerprint;
    }

    public Map<String, PlanarPose> docks() {
        return docks;
    }

    public Map<String, PlanarPose> goals() {
        return goals;
    }

    /** The docks, then the goals. */
    public Map<String, PlanarPose> places() {
        Map<String, PlanarPose> places = new LinkedHashMap<>(docks);
        places.putAll(goals);
        return Collections.unmodifiableMap(places);
    }

    /** The position of the dock or goal with exactly this name. */
    public Point place(String name) {
        PlanarPose pose = docks.getOrDefault(name, goals.get(name));
        if (pose == null) {
            throw new InputException("No dock or goal is named " + Text.quote(name) + ". "
                    + Text.choices(name, places().keySet(), "named places"));
        }
        return pose.position();
    }

    public List<MapZone> zones() {
        return List.copyOf(zones.values());
    }

    /** The mask for Nav2's keep-out filter, on the map's grid: 100 in each cell that a keep-out zone reaches into. */
    public OccupancyMap keepOutMask(OccupancyMap map) {
        byte[] mask = new byte[map.cells.length];
        zones.values().stream()
                .filter(MapZone::isKeepOut)
                .forEach(zone -> zone.forEachCell(map, cell -> mask[cell] = OccupancyMap.OCCUPIED));
        return map.with(mask, inputsOf(map, this));
    }

    /**
     * The mask for Nav2's speed filter with {@code type} 1, {@code base} 0 and {@code multiplier} 1: each cell holds its
     * lowest limit in percent of {@code topSpeed} (m/s), rounded down but at least 1, or 0 for no limit.
     */
    public OccupancyMap speedMask(OccupancyMap map, double topSpeed) {
        Limits.positive(topSpeed, "The top speed");
        byte[] mask = new byte[map.cells.length];
        for (MapZone zone : zones.values()) {
            zone.speedLimit().ifPresent(limit -> {
                int percent = (int) Math.max(1, Math.min(100, 100 * limit / topSpeed + 1e-9));
                zone.forEachCell(
                        map, cell -> mask[cell] = (byte) (mask[cell] == 0 ? percent : Math.min(mask[cell], percent)));
            });
        }
        return map.with(mask, inputsOf(map, this));
    }

    /** What suggests that these belong to another map: another version, or a zone that covers none of its cells. */
    public List<String> warnings(OccupancyMap map) {
        List<String> warnings = new ArrayList<>();
        fingerprint
                .filter(version -> !version.equals(map.fingerprint()))
                .ifPresent(version -> warnings.add("The annotations were drawn on map version " + version
                        + ", and this map is " + map.fingerprint() + ". Check that the map's frame has not moved."));
        for (MapZone zone : zones.values()) {
            int[] cells = {0};
            zone.forEachCell(map, cell -> cells[0]++);
            if (cells[0] == 0) {
                warnings.add("The zone " + Text.quote(zone.name()) + " covers no cell of the map, which covers "
                        + map.extent() + ". Check its corners.");
            }
        }
        return warnings;
    }

    public Path write(Path file) {
        return OutputFiles.writeText(file, AnnotationFile.text(this));
    }

    public Path write(String file) {
        return write(InputFiles.path(file));
    }

    @Override
    public List<Path> inputs() {
        return inputs;
    }

    @Override
    public Summary summary() {
        Summary summary =
                new Summary(Text.count(docks.size(), "dock") + ", " + Text.count(goals.size(), "goal") + " and "
                        + Text.count(zones.size(), "zone")
                        + fingerprint
                                .map(version -> ", drawn on map version " + version)
                                .orElse("") + ".");
        docks.forEach((name, pose) -> summary.row(name, "dock", pose));
        goals.forEach((name, pose) -> summary.row(name, "goal", pose));
        zones.forEach((name, zone) -> summary.row(name, "zone", zone));
        return summary;
    }

    private MapAnnotations with(MapZone zone) {
        return new MapAnnotations(inputs, fingerprint, docks, goals, plus(zones, zone.name(), zone));
    }

    private static <T> Map<String, T> plus(Map<String, T> entries, String name, T value) {
        if (name.isBlank()) {
            throw new InputException("A dock, goal or zone needs a name.");
        }
        Map<String, T> more = new LinkedHashMap<>(entries);
        more.put(name, value);
        return more;
    }

    private static <T> Map<String, T> minus(Map<String, T> entries, String name) {
        Map<String, T> fewer = new LinkedHashMap<>(entries);
        fewer.remove(name);
        return fewer;
    }
}
