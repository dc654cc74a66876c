package io.github.navlab.maps;

import static io.github.navlab.maps.MapWriter.exact;
import static io.github.navlab.maps.MapWriter.scalar;
import static java.util.stream.Collectors.joining;

import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.geometry.Point;
import io.github.navlab.io.InputException;
import io.github.navlab.io.Text;
import io.github.navlab.io.Yaml;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;

/** The YAML form of {@link MapAnnotations}. An unknown key is refused, since a misspelt zone would protect nothing. */
final class AnnotationFile {
    private static final List<String> KINDS = List.of("keep_out", "speed");

    private AnnotationFile() {}

    static MapAnnotations read(Path file) {
        Yaml root = VersionedYaml.read(file, List.of("version", "map", "docks", "goals", "zones"));
        Map<String, PlanarPose> docks = new LinkedHashMap<>();
        Map<String, PlanarPose> goals = new LinkedHashMap<>();
        Map<String, MapZone> zones = new LinkedHashMap<>();
        section(root, "docks").forEach((name, value) -> docks.put(name, pose(value)));
        section(root, "goals").forEach((name, value) -> {
            if (docks.containsKey(name)) {
                throw value.error(Text.quote(name) + " is already a dock. Rename one of the two.");
            }
            goals.put(name, pose(value));
        });
        section(root, "zones").forEach((name, value) -> zones.put(name, zone(name, value)));
        Optional<String> fingerprint = root.find("map")
                .map(
                        value -> OccupancyMap.asFingerprint(value.text())
                                .orElseThrow(
                                        () -> value.error(
                                                "'map' is no fingerprint. Write the 16 digits that navlab map info prints, or remove it.")));
        return new MapAnnotations(List.of(root.file()), fingerprint, docks, goals, zones);
    }

    static String text(MapAnnotations annotations) {
        StringBuilder text = new StringBuilder("version: 1\n");
        annotations.mapFingerprint().ifPresent(version -> text.append("map: \"" + version + "\"\n"));
        text.append("docks:\n").append(poses(annotations.docks()));
        text.append("goals:\n").append(poses(annotations.goals()));
        text.append("zones:\n");
        for (MapZone zone : annotations.zones()) {
            text.append("  " + scalar(zone.name()) + ":\n    kind: " + KINDS.get(zone.isKeepOut() ? 0 : 1) + "\n");
            zone.speedLimit().ifPresent(limit -> text.append("    limit: " + exact(limit) + "\n"));
            text.append(zone.corners().stream()
                    .map(corner -> "[" + exact(corner.x()) + ", " + exact(corner.y()) + "]")
                    .collect(joining(", ", "    polygon: [", "]\n")));
        }
        return text.toString();
    }

    private static String poses(Map<String, PlanarPose> poses) {
        StringBuilder text = new StringBuilder();
        poses.forEach((name, pose) -> text.append(Text.format(
                "  %s: [%s, %s, %s]\n", scalar(name), exact(pose.x()), exact(pose.y()), exact(pose.yaw()))));
        return text.toString();
    }

    private static Map<String, Yaml> section(Yaml root, String key) {
        return root.find(key).map(Yaml::map).orElse(Map.of());
    }

    private static PlanarPose pose(Yaml value) {
        double[] numbers = numbers(value, 3, "[x, y] or [x, y, yaw]");
        double yaw = numbers.length == 3 ? numbers[2] : 0;
        if (Math.abs(yaw) > 2 * Math.PI + 0.01) {
            throw value.error("a yaw of " + Text.number(yaw) + " is more than a full turn. Write it in radians.");
        }
        return new PlanarPose(numbers[0], numbers[1], yaw);
    }

    private static double[] numbers(Yaml value, int most, String shape) {
        return value.items(2, most, shape).stream().mapToDouble(Yaml::number).toArray();
    }

    private static MapZone zone(String name, Yaml value) {
        VersionedYaml.requireKnown(value, List.of("kind", "limit", "polygon"));
        Yaml kind = value.get("kind");
        String spelt = kind.text().strip().toLowerCase(Locale.ROOT).replaceFirst("^keep[- ]?out$", "keep_out");
        if (!KINDS.contains(spelt)) {
            throw kind.error(
                    Text.quote(kind.text()) + " is not a kind of zone. " + Text.choices(kind.text(), KINDS, "kinds"));
        }
        OptionalDouble limit = OptionalDouble.empty();
        if (spelt.equals("speed")) {
            limit = OptionalDouble.of(value.get("limit").number());
            if (limit.getAsDouble() <= 0) {
                throw value.get("limit")
                        .error("a speed limit is above zero, in m/s. To block the way, use kind keep_out.");
            }
        } else if (value.find("limit").isPresent()) {
            throw value.get("limit").error("a keep-out zone has no speed limit. Remove it, or use kind speed.");
        }
        List<Point> corners =
                value.get("polygon").items(3, "three corners or more, as [[x, y], [x, y], [x, y]]").stream()
                        .map(corner -> numbers(corner, 2, "[x, y]"))
                        .map(xy -> new Point(xy[0], xy[1]))
                        .toList();
        try {
            return new MapZone(name, corners, limit);
        } catch (InputException e) {
            throw value.get("polygon").error(String.valueOf(e.getMessage()));
        }
    }
}
