package io.github.navlab.lanes;

import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.geometry.Point;
import io.github.navlab.geometry.Segment;
import io.github.navlab.geometry.Similarity;
import io.github.navlab.io.InputException;
import io.github.navlab.io.InputFiles;
import io.github.navlab.io.Text;
import io.github.navlab.io.Yaml;
import io.github.navlab.lanes.NavGraph.Cabin;
import io.github.navlab.lanes.NavGraph.Drawing;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.locationtech.jts.geom.LineSegment;

/** Makes of a traffic-editor building file the nav graph that Open-RMF's generator would write. */
final class BuildingReader {
    private static final int GRAPHS = 9;
    private static final double CABIN_MARGIN = 0.05;

    private final Yaml root;
    private final GraphBuilder graph;
    private final Map<String, Yaml> levels;
    private final boolean pixels;
    private final Map<String, Yaml> lifts;

    BuildingReader(Yaml root, GraphBuilder graph) {
        this.root = root;
        this.graph = graph;
        levels = root.get("levels").map();
        lifts = root.find("lifts").map(Yaml::map).orElse(Map.of());
        String system = root.find("coordinate_system").map(Yaml::text).orElse("reference_image");
        pixels = system.equals("reference_image");
        graph.warnings.addAll(root.nearMisses("coordinate_system", "reference_level_name"));
        if (!pixels && !system.equals("cartesian_meters")) {
            throw root.get("coordinate_system")
                    .error("navlab cannot project " + Text.quote(system)
                            + " coordinates. Name the nav graph that Open-RMF generates from this file.");
        }
    }

    void read(OptionalInt wanted, Collection<String> chargers) {
        int index = chooseGraph(wanted, chargers);
        graph.graphIndex = OptionalInt.of(index);
        String reference = levelNamed(root, "reference_level_name")
                .orElse(levels.keySet().iterator().next());
        Drawing measured = pixels ? measure(reference) : new Drawing(Similarity.IDENTITY, "");
        levels.keySet()
                .forEach(name -> graph.drawings.put(
                        name, !pixels || name.equals(reference) ? measured : align(name, reference, measured)));
        lifts.forEach((name, lift) -> {
            Point centre = toMetres(levelNamed(lift, "reference_floor_name").orElse(reference))
                    .apply(upright(
                            new Point(lift.get("x").number(), lift.get("y").number())));
            graph.cabins.put(
                    name,
                    new Cabin(
                            new PlanarPose(
                                    centre.x(), centre.y(), lift.get("yaw").number()),
                            lift.get("width").number(),
                            lift.get("depth").number()));
        });
        new TreeSet<>(levels.keySet()).forEach(name -> readLevel(name, index));
    }

    private int chooseGraph(OptionalInt wanted, Collection<String> chargers) {
        TreeSet<Integer> drawn = levels.values().stream()
                .flatMap(level -> GraphReader.list(level, "lanes").stream())
                .map(BuildingReader::graphOf)
                .collect(Collectors.toCollection(TreeSet::new));
        if (drawn.removeIf(index -> index < 0 || index >= GRAPHS)) {
            graph.warnings.add(root.file().getFileName()
                    + " has lanes with a graph_idx outside 0 to 8, which Open-RMF's generator drops.");
        }
        if (drawn.isEmpty() || (wanted.isPresent() && !drawn.contains(wanted.getAsInt()))) {
            throw new InputException(
                    root.file(),
                    drawn.isEmpty()
                            ? "no lane has a graph_idx from 0 to 8. Draw some in the traffic editor."
                            : "no nav graph has the index " + wanted.getAsInt() + ". Choose one of " + drawn + ".");
        }
        if (wanted.isPresent() || drawn.size() == 1) {
            return wanted.orElse(drawn.first());
        }
        int best = Collections.max(
                drawn,
                Comparator.comparingLong((Integer index) -> countNamed(index, chargers))
                        .thenComparing(Comparator.reverseOrder()));
        long most = countNamed(best, chargers);
        boolean decided = drawn.stream()
                        .filter(index -> countNamed(index, chargers) == most)
                        .count()
                == 1;
        graph.warnings.add(root.file().getFileName() + " holds the graphs " + drawn + ". Graph " + best + " is used"
                + (decided ? ", because it has the fleet's chargers." : ". Give a graph index for another."));
        return best;
    }

    /** How many of these names the waypoints of one graph have. */
    private long countNamed(int index, Collection<String> names) {
        Set<String> found = new HashSet<>();
        for (String level : levels.keySet()) {
            List<Yaml> vertices = list(level, "vertices");
            for (Yaml lane : list(level, "lanes")) {
                for (int side = 0; side < 2 && graphOf(lane) == index; side++) {
                    found.add(nameOf(vertices.get(GraphReader.end(lane, side, vertices.size()))));
                }
            }
        }
        return names.stream().distinct().filter(found::contains).count();
    }

    private static String nameOf(Yaml vertex) {
        Yaml label = vertex.items(4, "[x, y, z, name]").get(3);
        return label.isNull() ? "" : label.text();
    }

    private LevelPlan plan(String level, List<Yaml> vertices) {
        Function<String, List<Segment>> inMetres = key -> list(level, key).stream()
                .map(edge -> drawn(edge, vertices))
                .map(line -> new Segment(
                        toMetres(level).apply(upright(new Point(line.p0.x, line.p0.y))),
                        toMetres(level).apply(upright(new Point(line.p1.x, line.p1.y)))))
                .toList();
        LevelPlan.Sheet sheet = Objects.requireNonNull(levels.get(level))
                .find("drawing")
                .filter(drawing -> pixels && drawing.isMap())
                .flatMap(drawing -> drawing.find("filename"))
                .map(Yaml::text)
                .filter(name -> !name.isEmpty())
                .map(name -> new LevelPlan.Sheet(root.file().resolveSibling(InputFiles.path(name)), toMetres(level)))
                .orElse(null);
        return new LevelPlan(inMetres.apply("walls"), inMetres.apply("doors"), sheet, null);
    }

    private void readLevel(String name, int index) {
        List<Yaml> vertices = list(name, "vertices");
        List<Yaml> lanes = list(name, "lanes").stream()
                .filter(lane -> graphOf(lane) == index)
                .toList();
        Similarity toMetres = toMetres(name);
        Map<Integer, Integer> numbers = new HashMap<>();
        for (Yaml lane : lanes) {
            for (int side = 0; side < 2; side++) {
                numbers.computeIfAbsent(GraphReader.end(lane, side, vertices.size()), used -> {
                    Yaml vertex = vertices.get(used);
                    Point position = toMetres.apply(upright(GraphReader.point(vertex)));
                    return graph.waypoint(
                            vertex, name, position, nameOf(vertex), parameters(vertex, 4), liftAt(name, position));
                });
            }
        }
        graph.plans.put(name, plan(name, vertices));
        List<LineSegment> doors =
                list(name, "doors").stream().map(door -> drawn(door, vertices)).toList();
        for (Yaml lane : lanes) {
            Map<String, Yaml> options = parameters(lane, 2);
            GraphReader.requireOrientation(lane, GraphReader.text(options, "orientation"));
            LineSegment line = drawn(lane, vertices);
            boolean door = !GraphReader.text(options, "demo_mock_floor_name").isEmpty()
                    || doors.stream().anyMatch(one -> one.intersection(line) != null);
            Yaml twoWay = options.get("bidirectional");
            for (int side = 0; side < (twoWay != null && twoWay.flag() ? 2 : 1); side++) {
                int entry = GraphReader.end(lane, side, vertices.size());
                int exit = GraphReader.end(lane, 1 - side, vertices.size());
                String dock = GraphReader.text(parameters(vertices.get(exit), 4), "dock_name");
                graph.lane(
                        lane,
                        Objects.requireNonNull(numbers.get(entry)),
                        Objects.requireNonNull(numbers.get(exit)),
                        GraphBuilder.Feature.of(dock, door));
            }
        }
    }

    private Drawing measure(String level) {
        List<Yaml> vertices = list(level, "vertices");
        OptionalDouble scale = list(level, "measurements").stream()
                .mapToDouble(measurement -> {
                    Yaml distance = parameters(measurement, 2).get("distance");
                    double length = drawn(measurement, vertices).getLength();
                    if (distance == null || distance.number() <= 0 || length == 0) {
                        throw measurement.error(
                                "this measurement gives no scale. Give it two different ends and a distance above zero.");
                    }
                    return distance.number() / length;
                })
                .average();
        return new Drawing(
                Similarity.planar(scale.orElse(1), 0, new Point(0, 0)),
                scale.isPresent() ? "" : "the reference level " + Text.quote(level) + " has no measurement");
    }

    /** Compares every pair of shared fiducials, which is not quite a least-squares fit. */
    private Drawing align(String level, String reference, Drawing measured) {
        Map<String, Point> known = fiducials(reference);
        List<Point> own = new ArrayList<>();
        List<Point> target = new ArrayList<>();
        fiducials(level).forEach((name, place) -> {
            if (known.containsKey(name)) {
                own.add(place);
                target.add(known.get(name));
            }
        });
        int count = own.size();
        if (count < 2) {
            return new Drawing(
                    Similarity.IDENTITY,
                    "it shares fewer than two fiducials with the reference level " + Text.quote(reference));
        }
        Point turn = new Point(0, 0);
        double ratios = 0;
        for (int i = 0; i < count; i++) {
            for (int j = 0; j < i; j++) {
                Point from = own.get(i).minus(own.get(j));
                Point to = target.get(i).minus(target.get(j));
                if (from.length() == 0 || to.length() == 0) {
                    throw list(from.length() == 0 ? level : reference, "fiducials")
                            .get(0)
                            .error("two fiducials lie at one place, so they give no scale. Move one.");
                }
                turn = turn.plus(new Point(from.dot(to), from.cross(to)).times(1 / (from.length() * to.length())));
                ratios += from.length() / to.length();
            }
        }
        double scale = measured.toMetres().scale() / (ratios / (count * (count - 1) / 2.0));
        double yaw = Math.atan2(turn.y(), turn.x());
        Point shift = measured.toMetres()
                .apply(mean(target))
                .minus(Similarity.planar(scale, yaw, new Point(0, 0)).apply(mean(own)));
        return new Drawing(Similarity.planar(scale, yaw, shift), measured.problem());
    }

    private String liftAt(String level, Point position) {
        for (Map.Entry<String, Yaml> entry : lifts.entrySet()) {
            Yaml lift = entry.getValue();
            if (Objects.requireNonNull(graph.cabins.get(entry.getKey())).contains(position, CABIN_MARGIN)
                    && lift.find("level_doors")
                            .filter(doors -> !doors.entries().isEmpty())
                            .isPresent()
                    && levelNamed(lift, "lowest_floor").stream().allMatch(floor -> elevation(floor) <= elevation(level))
                    && levelNamed(lift, "highest_floor").stream()
                            .allMatch(floor -> elevation(floor) >= elevation(level))) {
                return entry.getKey();
            }
        }
        return "";
    }

    private Optional<String> levelNamed(Yaml owner, String key) {
        Optional<String> name = owner.find(key).map(Yaml::text).filter(text -> !text.isEmpty());
        if (name.isPresent() && !levels.containsKey(name.get())) {
            throw owner.get(key)
                    .error("there is no level " + Text.quote(name.get()) + ". "
                            + Text.choices(name.get(), levels.keySet(), "levels"));
        }
        return name;
    }

    private Map<String, Point> fiducials(String level) {
        Map<String, Point> places = new LinkedHashMap<>();
        list(level, "fiducials")
                .forEach(
                        one -> places.put(one.items(3, "[x, y, name]").get(2).text(), upright(GraphReader.point(one))));
        return places;
    }

    private double elevation(String level) {
        return Objects.requireNonNull(levels.get(level))
                .find("elevation")
                .map(Yaml::number)
                .orElse(0.0);
    }

    private List<Yaml> list(String level, String key) {
        return GraphReader.list(Objects.requireNonNull(levels.get(level)), key);
    }

    private Similarity toMetres(String level) {
        return Objects.requireNonNull(graph.drawings.get(level)).toMetres();
    }

    /** An image's y grows downward. */
    private Point upright(Point drawn) {
        return pixels ? new Point(drawn.x(), -drawn.y()) : drawn;
    }

    private static LineSegment drawn(Yaml edge, List<Yaml> vertices) {
        Point start = GraphReader.point(vertices.get(GraphReader.end(edge, 0, vertices.size())));
        Point end = GraphReader.point(vertices.get(GraphReader.end(edge, 1, vertices.size())));
        return new LineSegment(start.x(), start.y(), end.x(), end.y());
    }

    private static Point mean(List<Point> points) {
        return points.stream().reduce(new Point(0, 0), Point::plus).times(1.0 / points.size());
    }

    private static int graphOf(Yaml lane) {
        Yaml index = parameters(lane, 2).get("graph_idx");
        return index == null ? 0 : index.integer();
    }

    /** The values of parameters written {@code key: [type, value]}. */
    private static Map<String, Yaml> parameters(Yaml list, int place) {
        Map<String, Yaml> values = new HashMap<>(GraphReader.options(list, place, "a list that ends in {parameters}"));
        values.replaceAll((key, typed) -> typed.items(2, 2, "[type, value]").get(1));
        return values;
    }
}
