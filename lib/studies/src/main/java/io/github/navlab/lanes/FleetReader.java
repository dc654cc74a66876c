package io.github.navlab.lanes;

import static io.github.navlab.lanes.FleetConfig.LANE_DISTANCE;
import static io.github.navlab.lanes.FleetConfig.MIN_LANE_LENGTH;
import static io.github.navlab.lanes.FleetConfig.WAYPOINT_DISTANCE;

import io.github.navlab.geometry.Point;
import io.github.navlab.geometry.Similarity;
import io.github.navlab.io.InputException;
import io.github.navlab.io.Limits;
import io.github.navlab.io.Text;
import io.github.navlab.io.Yaml;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads a fleet config. A slip of indentation can fold a password into any value, so errors never quote one. */
final class FleetReader {
    private static final String STRICT_LANES = "strict_lanes";
    private static final String TRANSFORMS = "transforms";
    private static final String REFERENCES = "reference_coordinates";
    private static final List<String> KEYS =
            List.of(WAYPOINT_DISTANCE, LANE_DISTANCE, MIN_LANE_LENGTH, STRICT_LANES, TRANSFORMS, REFERENCES);
    private static final Pattern ABOUT_MERGING =
            Pattern.compile("(?i)((max|min|lane|waypoint|distance|dist|radius|merge)[-_ ]?){2,4}");

    private final String file;
    private final Set<String> used = new HashSet<>();
    private final List<String> unread = new ArrayList<>();

    private FleetReader(String file) {
        this.file = file;
    }

    static FleetConfig.Content read(Path path) {
        Yaml root = Yaml.read(path);
        return new FleetReader(String.valueOf(root.file().getFileName())).read(root);
    }

    private FleetConfig.Content read(Yaml root) {
        Yaml fleet = child(root, "rmf_fleet")
                .filter(Yaml::isMap)
                .orElseThrow(() -> new InputException(
                        root.file(), "there is no 'rmf_fleet' section. Name the fleet adapter's config file."));
        MergeSettings shared = distances(fleet, MergeSettings.defaults());
        Map<String, MergeSettings> robots = new LinkedHashMap<>();
        section(fleet, "robots").forEach((name, robot) -> {
            robots.put(name, robot.isNull() ? MergeSettings.defaults() : distances(robot, shared));
            if (robot.isNull()
                    && !shared.toString().equals(MergeSettings.defaults().toString())) {
                note(
                        robot,
                        "the entry of robot " + Text.quote(name)
                                + " is empty, so it gets the default distances and not the fleet's. Give it a setting, such as its charger.");
            }
        });
        List<FleetConfig.StrictLane> strict = value(
                        fleet,
                        STRICT_LANES,
                        "a list of [from name, to name]",
                        list -> list.items().stream()
                                .map(pair -> new FleetConfig.StrictLane(
                                        pair.items(2, "").get(0).text(),
                                        pair.items().get(1).text(),
                                        pair.line()))
                                .toList())
                .orElse(List.of());
        Map<String, Similarity> transforms = new LinkedHashMap<>();
        section(fleet, TRANSFORMS).forEach((level, given) -> transforms.put(level, transform(given)));
        List<ReferenceFit> references = new ArrayList<>();
        section(root, REFERENCES).forEach((level, pairs) -> {
            ReferenceFit fit =
                    new ReferenceFit(level, points(pairs, "rmf"), points(pairs, "robot"), List.of(root.file()));
            references.add(fit);
            if (transforms.put(level, fit.transform()) != null) {
                note(
                        pairs,
                        Text.quote(level)
                                + " has both 'transforms' and reference coordinates. navlab uses only the latter. Keep one, so that no adapter applies a transform twice.");
            }
        });
        findUnread(root);
        String name = value(fleet, "name", "a name", Yaml::text)
                .filter(text -> text.matches("\\S+"))
                .orElse("");
        return new FleetConfig.Content(
                List.of(root.file()),
                file,
                name,
                shared,
                robots,
                strict,
                transforms,
                List.copyOf(references),
                List.copyOf(unread));
    }

    private MergeSettings distances(Yaml owner, MergeSettings base) {
        return base.withWaypointDistance(distance(owner, WAYPOINT_DISTANCE).orElse(base.waypointDistance()))
                .withLaneDistance(distance(owner, LANE_DISTANCE).orElse(base.laneDistance()))
                .withMinLaneLength(distance(owner, MIN_LANE_LENGTH).orElse(base.minLaneLength()));
    }

    private Optional<Double> distance(Yaml owner, String key) {
        return value(
                owner,
                key,
                "a number of metres, zero or more, such as 0.3",
                number -> Limits.nonNegative(number.number(), key));
    }

    private static Point point(Yaml list) {
        List<Yaml> xy = list.items(2, 2, "");
        return new Point(xy.get(0).number(), xy.get(1).number());
    }

    private Similarity transform(Yaml given) {
        unread.addAll(given.isMap() ? given.nearMisses("scale", "rotation", "translation") : List.of());
        return Similarity.planar(
                value(given, "scale", "a number above zero", scale -> Limits.positive(scale.number(), "scale"))
                        .orElse(1.0),
                value(given, "rotation", "a number of radians", Yaml::number).orElse(0.0),
                value(given, "translation", "[x, y], with decimal points", FleetReader::point)
                        .orElse(new Point(0, 0)));
    }

    private List<Point> points(Yaml pairs, String key) {
        return value(
                        pairs,
                        key,
                        "a list of [x, y], with decimal points",
                        list -> list.items(1, "").stream()
                                .map(FleetReader::point)
                                .toList())
                .orElseThrow(() -> pairs.error("these reference coordinates have no '" + key + "' list. Add it."));
    }

    private Map<String, Yaml> section(Yaml owner, String key) {
        return value(owner, key, "a section with each name once", Yaml::map).orElse(Map.of());
    }

    private <T> Optional<T> value(Yaml owner, String key, String shape, Function<Yaml, T> reader) {
        return child(owner, key).map(node -> {
            try {
                return reader.apply(node);
            } catch (InputException quotesTheValue) {
                throw node.error("'" + key + "' must be " + shape + ". Check it and the indentation below it.");
            }
        });
    }

    private Optional<Yaml> child(Yaml owner, String key) {
        List<Yaml> found = entries(owner)
                .filter(entry -> entry.getKey().equals(key))
                .map(Map.Entry::getValue)
                .toList();
        if (found.size() > 1) {
            throw found.get(1)
                    .error("'" + key + "' is already set on line "
                            + found.get(0).line() + ". Remove one.");
        }
        found.forEach(node -> used.add(key + node.line()));
        return found.stream().filter(node -> !node.isNull()).findFirst();
    }

    private void findUnread(Yaml owner) {
        entries(owner).forEach(entry -> {
            String key = entry.getKey();
            Optional<String> meant = Text.nearMiss(key, KEYS)
                    .filter(near -> !near.equals(TRANSFORMS) || entry.getValue().isMap());
            if (meant.isEmpty()
                    && ABOUT_MERGING.matcher(key).matches()
                    && key.toLowerCase(Locale.ROOT).contains("merge")) {
                meant = Optional.of(
                        key.toLowerCase(Locale.ROOT).contains("waypoint") ? WAYPOINT_DISTANCE : LANE_DISTANCE);
            }
            if (meant.isPresent() && used.add(key + entry.getValue().line())) {
                note(
                        entry.getValue(),
                        "Open-RMF never reads " + Text.quote(key) + (KEYS.contains(key) ? " here" : "") + ". Write '"
                                + meant.get() + "' "
                                + (meant.get().equals(REFERENCES)
                                        ? "at the top level."
                                        : "directly under 'rmf_fleet'."));
            }
            if (key.equals(GraphReader.MERGE_KEY)) {
                note(entry.getValue(), GraphReader.NOT_MERGED);
            }
            findUnread(entry.getValue());
        });
    }

    private static Stream<Map.Entry<String, Yaml>> entries(Yaml node) {
        return node.isMap() ? node.entries().stream() : Stream.empty();
    }

    private void note(Yaml place, String message) {
        unread.add(place.warning(message));
    }
}
