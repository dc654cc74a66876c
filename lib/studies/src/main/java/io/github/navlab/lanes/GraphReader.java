package io.github.navlab.lanes;

import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.geometry.Point;
import io.github.navlab.geometry.Segment;
import io.github.navlab.io.InputException;
import io.github.navlab.io.InputFiles;
import io.github.navlab.io.Text;
import io.github.navlab.io.Yaml;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Pattern;

/** Reads the nav graphs that Open-RMF generates, and hands building files to {@link BuildingReader}. */
final class GraphReader {
    static final String MERGE_KEY = "<<";
    static final String NOT_MERGED =
            "'<<' is ignored, as by Open-RMF's YAML reader. Write out the keys that it stands for.";

    private static final Pattern SITE_FILE = Pattern.compile("(?i)\\.site\\.(json|ron)$");

    private GraphReader() {}

    /** Without an index, a building's graph is chosen by the names of the chargers. */
    static NavGraph read(Path file, OptionalInt graphIndex, Collection<String> chargers) {
        if (SITE_FILE.matcher(file.toString()).find()) {
            throw siteFile(InputFiles.existing(file));
        }
        Yaml root = Yaml.read(file);
        if (root.isMap()
                && root.map().containsKey("format_version")
                && !root.map().containsKey("building_name")) {
            throw siteFile(root.file());
        }
        if (!root.isMap() || root.map().containsKey("rmf_fleet")) {
            throw new InputException(
                    root.file(),
                    (root.isMap() ? "this is a fleet config, not a graph." : "this is not a graph.")
                            + " Name a nav graph or a .building.yaml.");
        }
        Map<String, Yaml> levels = root.get("levels").map();
        GraphBuilder graph = new GraphBuilder();
        if (isBuilding(levels.values())) {
            new BuildingReader(root, graph).read(graphIndex, chargers);
        } else if (graphIndex.isPresent()) {
            throw new InputException(
                    root.file(),
                    "a nav graph holds one graph, so it takes no graph index. Leave the index out, or name the .building.yaml.");
        } else {
            root.find("lifts")
                    .ifPresent(lifts -> lifts.map().forEach((name, lift) -> graph.cabins.put(name, cabin(lift))));
            boolean liftsListed = root.find("lifts").isPresent();
            levels.forEach((name, level) -> readLevel(name, level, liftsListed, graph));
            readDoors(root, graph);
        }
        NavGraph built = graph.build(root.file());
        if (built.waypoints().isEmpty()) {
            throw root.get("levels").error("no level has a waypoint. Draw lanes, and generate the graph again.");
        }
        return built;
    }

    private static InputException siteFile(Path file) {
        return new InputException(
                file,
                "this is a file of the RMF Site Editor. Export its nav graph with 'rmf_site_editor FILE --export-nav FOLDER', and name a YAML file from that folder.");
    }

    /** Doors are only drawn, so one that does not say where it is does no harm. */
    private static void readDoors(Yaml root, GraphBuilder graph) {
        Map<String, List<Segment>> doors = new HashMap<>();
        for (Yaml door : root.find("doors")
                .filter(Yaml::isMap)
                .map(Yaml::map)
                .orElse(Map.of())
                .values()) {
            if (door.isMap()
                    && door.find("map").isPresent()
                    && list(door, "endpoints").size() == 2) {
                List<Yaml> ends = list(door, "endpoints");
                doors.computeIfAbsent(door.get("map").text(), level -> new ArrayList<>())
                        .add(new Segment(point(ends.get(0)), point(ends.get(1))));
            }
        }
        doors.forEach((level, own) -> graph.plans.put(level, new LevelPlan(List.of(), own, null, null)));
    }

    /** A building's vertices have a height and a name where a nav graph's have their options. */
    private static boolean isBuilding(Collection<Yaml> levels) {
        return levels.stream()
                .flatMap(level -> list(level, "vertices").stream().limit(1))
                .anyMatch(vertex -> vertex.isList()
                        && vertex.items().size() > 3
                        && !vertex.items().get(3).isMap());
    }

    private static void readLevel(String name, Yaml level, boolean liftsListed, GraphBuilder graph) {
        IntArrayList indices = new IntArrayList();
        for (Yaml vertex : level.get("vertices").items()) {
            Map<String, Yaml> options = options(vertex, 2, "[x, y, {options}]");
            if (!options.isEmpty()) {
                graph.warnings.addAll(vertex.items().get(2).nearMisses("merge_radius"));
                Optional.ofNullable(options.get(MERGE_KEY))
                        .ifPresent(merged -> graph.warnings.add(merged.warning(NOT_MERGED)));
            }
            String lift = text(options, "lift");
            if (!lift.isEmpty() && liftsListed && !graph.cabins.containsKey(lift)) {
                throw vertex.error("the lift " + Text.quote(lift) + " is not under 'lifts'. "
                        + Text.choices(lift, graph.cabins.keySet(), "lifts"));
            }
            indices.add(graph.waypoint(vertex, name, point(vertex), text(options, "name"), options, lift));
        }
        for (Yaml lane : level.get("lanes").items()) {
            Map<String, Yaml> options = options(lane, 2, "[entry, exit, {options}]");
            requireOrientation(lane, text(options, "orientation_constraint"));
            boolean door = options.containsKey("door_name") || options.containsKey("demo_mock_floor_name");
            graph.lane(
                    lane,
                    indices.getInt(end(lane, 0, indices.size())),
                    indices.getInt(end(lane, 1, indices.size())),
                    GraphBuilder.Feature.of(text(options, "dock_name"), door));
        }
    }

    private static NavGraph.Cabin cabin(Yaml lift) {
        List<Yaml> place = lift.get("position").items(3, "[x, y, yaw]");
        Point size = point(lift.get("dims"));
        return new NavGraph.Cabin(
                new PlanarPose(
                        place.get(0).number(),
                        place.get(1).number(),
                        place.get(2).number()),
                size.x(),
                size.y());
    }

    static void requireOrientation(Yaml lane, String orientation) {
        if (!List.of("", "forward", "backward").contains(orientation)) {
            throw lane.error(
                    "Open-RMF knows no orientation " + Text.quote(orientation) + ". Write forward or backward.");
        }
    }

    /** The vertex at one end of a lane, door or measurement. */
    static int end(Yaml edge, int side, int vertices) {
        int index = edge.items(2, "[start, end, {options}]").get(side).integer();
        if (index < 0 || index >= vertices) {
            throw edge.error("this refers to vertex " + index + ", but the level has " + vertices
                    + ", counted from 0. Correct the index, or add the vertex.");
        }
        return index;
    }

    /** The options at a place in a list, which may end before it. */
    static Map<String, Yaml> options(Yaml list, int place, String shape) {
        List<Yaml> items = list.items(2, place + 1, shape);
        return items.size() > place ? items.get(place).map() : Map.of();
    }

    /** The first two numbers of a list. */
    static Point point(Yaml list) {
        return point(list, Integer.MAX_VALUE);
    }

    /** The same for a list of at most this many items, since a decimal comma makes two items of one. */
    static Point point(Yaml list, int most) {
        List<Yaml> items = list.items(2, most, "[x, y]");
        return new Point(items.get(0).number(), items.get(1).number());
    }

    static List<Yaml> list(Yaml map, String key) {
        return map.find(key).map(Yaml::items).orElse(List.of());
    }

    static String text(Map<String, Yaml> options, String key) {
        Yaml value = options.get(key);
        return value == null || value.isNull() ? "" : value.text();
    }
}
