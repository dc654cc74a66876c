package io.github.navlab.lanes;

import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.geometry.Point;
import io.github.navlab.io.InputException;
import io.github.navlab.io.Text;
import io.github.navlab.io.Yaml;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/** Reads the nav graphs that Open-RMF generates, and hands building files to {@link BuildingReader}. */
final class GraphReader {
    static final String MERGE_KEY = "<<";
    static final String NOT_MERGED =
            "'<<' is ignored, as by Open-RMF's YAML reader. Write out the keys that it stands for.";

    private GraphReader() {}

    static NavGraph read(Path file, OptionalInt graphIndex) {
        Yaml root = Yaml.read(file);
        if (!root.isMap() || root.map().containsKey("rmf_fleet")) {
            throw new InputException(
                    root.file(),
                    (root.isMap() ? "this is a fleet config, not a graph." : "this is not a graph.")
                            + " Name a nav graph or a .building.yaml.");
        }
        Map<String, Yaml> levels = root.get("levels").map();
        GraphBuilder graph = new GraphBuilder();
        if (isBuilding(levels.values())) {
            new BuildingReader(root, graph).read(graphIndex);
        } else if (graphIndex.isPresent()) {
            throw new InputException(
                    root.file(),
                    "a nav graph holds one graph, so it takes no graph index. Leave the index out, or name the .building.yaml.");
        } else {
            root.find("lifts")
                    .ifPresent(lifts -> lifts.map().forEach((name, lift) -> graph.cabins.put(name, cabin(lift))));
            boolean liftsListed = root.find("lifts").isPresent();
            levels.forEach((name, level) -> readLevel(name, level, liftsListed, graph));
        }
        NavGraph built = graph.build(root.file());
        if (built.waypoints().isEmpty()) {
            throw root.get("levels").error("no level has a waypoint. Draw lanes, and generate the graph again.");
        }
        return built;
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
            indices.add(graph.waypoint(vertex, name, point(vertex), text(options, "name"), radius(options), lift));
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

    static Point point(Yaml list) {
        List<Yaml> items = list.items(2, "[x, y]");
        return new Point(items.get(0).number(), items.get(1).number());
    }

    static List<Yaml> list(Yaml map, String key) {
        return map.find(key).map(Yaml::items).orElse(List.of());
    }

    static String text(Map<String, Yaml> options, String key) {
        Yaml value = options.get(key);
        return value == null || value.isNull() ? "" : value.text();
    }

    static double radius(Map<String, Yaml> options) {
        Yaml value = options.get("merge_radius");
        return value == null ? Double.NaN : value.number();
    }
}
