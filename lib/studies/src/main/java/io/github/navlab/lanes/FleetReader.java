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
import io.github.navlab.lanes.FleetConfig.Adapter;
import io.github.navlab.lanes.FleetConfig.Robot;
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

    private final Set<String> used = new HashSet<>();
    private final List<String> unread = new ArrayList<>();
    private final Map<String, Similarity> transforms = new LinkedHashMap<>();
    private final List<ReferenceFit> references = new ArrayList<>();

    private FleetReader() {}

    static FleetConfig.Content read(Path path) {
        return new FleetReader().read(Yaml.read(path));
    }

    private FleetConfig.Content read(Yaml root) {
        Yaml fleet = below(root, "rmf_fleet")
                .orElseThrow(() -> new InputException(
                        root.file(), "there is no 'rmf_fleet' section. Name the fleet adapter's config file."));
        Adapter adapter = adapter(root, fleet);
        boolean easy = adapter == Adapter.EASY_FULL_CONTROL;
        MergeSettings shared = switch (adapter) {
            case EASY_FULL_CONTROL -> distances(fleet, MergeSettings.defaults());
            case MIR_FLEET -> distances(below(root, adapter.section).orElseThrow(), MergeSettings.olderAdapters());
            case OLDER_DEMOS ->
                MergeSettings.olderAdapters()
                        .withLaneDistance(distance(fleet, adapter.laneKey).orElseThrow());
            case OLDER -> distances(fleet, MergeSettings.olderAdapters());
        };
        Map<String, Robot> robots = new LinkedHashMap<>();
        section(easy ? fleet : root, "robots")
                .forEach((name, entry) ->
                        robots.put(name, easy ? robot(name, entry, shared) : olderRobot(entry, shared)));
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
        section(fleet, TRANSFORMS).forEach((level, given) -> transforms.put(level, transform(given)));
        // The templates read the top level, the MiR adapter reads 'conversions', and rmf_demos' fleet manager its own
        // section.
        Stream.of(below(root, "fleet_manager"), below(root, "conversions"), Optional.of(root))
                .flatMap(Optional::stream)
                .forEach(this::readReferences);
        if (easy) {
            // Older adapters are Python programs that each read keys of their own.
            findUnread(root);
        }
        String name = value(fleet, "name", "a name", Yaml::text)
                .filter(text -> text.matches("\\S+"))
                .orElse("");
        return new FleetConfig.Content(
                List.of(root.file()),
                adapter,
                name,
                shared,
                robots,
                strict,
                transforms,
                List.copyOf(references),
                List.copyOf(unread));
    }

    /** Before EasyFullControl, the robots stood at the top level, each with an {@code rmf_config}. */
    private Adapter adapter(Yaml root, Yaml fleet) {
        boolean older = below(root, "robots").stream()
                .flatMap(FleetReader::entries)
                .anyMatch(robot -> below(robot.getValue(), "rmf_config").isPresent());
        if (below(fleet, "robots").isPresent()
                || (!older && below(root, Adapter.MIR_FLEET.section).isEmpty())) {
            return Adapter.EASY_FULL_CONTROL;
        }
        return !older
                ? Adapter.MIR_FLEET
                : child(fleet, Adapter.OLDER_DEMOS.laneKey).isPresent() ? Adapter.OLDER_DEMOS : Adapter.OLDER;
    }

    private Robot robot(String name, Yaml entry, MergeSettings shared) {
        if (entry.isNull() && !shared.equals(MergeSettings.defaults())) {
            note(
                    entry,
                    "the entry of robot " + Text.quote(name)
                            + " is empty, so the robot gets the default distances and not the fleet's. Give it a setting, such as its charger.");
        }
        return robot(entry, entry.isNull() ? MergeSettings.defaults() : shared, child(entry, "charger"));
    }

    private Robot olderRobot(Yaml entry, MergeSettings shared) {
        Yaml own = below(entry, "rmf_config").orElse(entry);
        return robot(own, shared, below(own, "charger").flatMap(charger -> child(charger, "waypoint")));
    }

    private Robot robot(Yaml entry, MergeSettings base, Optional<Yaml> charger) {
        return new Robot(
                distances(entry, base),
                entry.isNull() || child(entry, LANE_DISTANCE).isPresent(),
                charger.filter(name -> !name.isMap() && !name.isList())
                        .map(Yaml::text)
                        .orElse(""),
                charger.orElse(entry).line());
    }

    /** The block holds a section for each level, or one pair of lists for all levels, or the fleet manager's offset. */
    private void readReferences(Yaml owner) {
        Map<String, Yaml> block = new LinkedHashMap<>(section(owner, REFERENCES));
        if (block.containsKey("offset") && !block.get("offset").isMap()) {
            block.remove("offset");
            // The manager subtracts it from each goal that it passes to a robot.
            value(
                            child(owner, REFERENCES).orElseThrow(),
                            "offset",
                            "[x, y], with decimal points",
                            list -> GraphReader.point(list, 2))
                    .filter(offset -> offset.length() > 0)
                    .ifPresent(offset ->
                            transforms.put(FleetConfig.EVERY_LEVEL, Similarity.planar(1, 0, offset.times(-1))));
        }
        if (block.containsKey("rmf") && !block.get("rmf").isMap()) {
            readPairs(FleetConfig.EVERY_LEVEL, child(owner, REFERENCES).orElseThrow());
        } else {
            block.forEach(this::readPairs);
        }
    }

    private void readPairs(String level, Yaml pairs) {
        String robotKey = child(pairs, "robot").isEmpty() && child(pairs, "mir").isPresent() ? "mir" : "robot";
        ReferenceFit fit =
                new ReferenceFit(level, points(pairs, "rmf"), points(pairs, robotKey), List.of(pairs.file()));
        references.add(fit);
        if (transforms.put(level, fit.transform()) != null) {
            note(
                    pairs,
                    (level.isEmpty() ? "every level" : Text.quote(level))
                            + " has a transform already, and navlab uses these reference coordinates instead. Keep only one of the two, so that no adapter applies a transform twice.");
        }
    }

    private Optional<Yaml> below(Yaml owner, String key) {
        return child(owner, key).filter(Yaml::isMap);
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

    private Similarity transform(Yaml given) {
        unread.addAll(given.isMap() ? given.nearMisses("scale", "rotation", "translation") : List.of());
        return Similarity.planar(
                value(given, "scale", "a number above zero", scale -> Limits.positive(scale.number(), "scale"))
                        .orElse(1.0),
                value(given, "rotation", "a number of radians", Yaml::number).orElse(0.0),
                value(given, "translation", "[x, y], with decimal points", list -> GraphReader.point(list, 2))
                        .orElse(new Point(0, 0)));
    }

    private List<Point> points(Yaml pairs, String key) {
        return value(
                        pairs,
                        key,
                        "a list of [x, y], with decimal points",
                        list -> list.items(1, "").stream()
                                .map(pair -> GraphReader.point(pair, 2))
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
