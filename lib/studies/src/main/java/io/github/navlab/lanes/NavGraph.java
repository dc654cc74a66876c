package io.github.navlab.lanes;

import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.geometry.Point;
import io.github.navlab.geometry.Segment;
import io.github.navlab.geometry.Similarity;
import io.github.navlab.io.InputException;
import io.github.navlab.io.InputFiles;
import io.github.navlab.io.Text;
import io.github.navlab.maps.OccupancyMap;
import io.github.navlab.result.Result;
import io.github.navlab.result.Summary;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** An Open-RMF navigation graph as a fleet adapter holds it after loading: same waypoints, lanes and indices. */
public final class NavGraph extends Result {
    /** A lift's floor: its centre and heading, and its size in metres. */
    record Cabin(PlanarPose centre, double width, double depth) {
        boolean contains(Point point, double margin) {
            Point local = new PlanarPose(0, 0, -centre.yaw()).apply(point.minus(centre.position()));
            return Math.abs(local.x()) <= width / 2 + margin && Math.abs(local.y()) <= depth / 2 + margin;
        }
    }

    /** What a building file says of a level's scale; {@code problem} is empty unless the level stayed in pixels. */
    record Drawing(Similarity toMetres, String problem) {}

    /** What a file says beside waypoints and lanes. The maps are by the name of the lift or level. */
    record Site(
            Map<String, Cabin> cabins,
            Map<String, Drawing> drawings,
            Map<String, LevelPlan> plans,
            OptionalInt graphIndex,
            List<String> warnings) {
        static final Site NONE = new Site(Map.of(), Map.of(), Map.of(), OptionalInt.empty(), List.of());
    }

    private final List<Path> inputs;
    private final String name;
    private final List<Waypoint> waypoints;
    private final List<Lane> lanes;

    private final Map<String, NavLevel> levels = new LinkedHashMap<>();
    private final List<List<Lane>> attached = new ArrayList<>();
    final Site site;

    NavGraph(String name, List<Path> inputs, List<Waypoint> waypoints, List<int[]> ends, Site site) {
        this.name = name;
        this.inputs = inputs;
        this.waypoints = List.copyOf(waypoints);
        this.site = site;
        lanes = IntStream.range(0, ends.size())
                .mapToObj(i -> new Lane(i, waypoints.get(ends.get(i)[0]), waypoints.get(ends.get(i)[1])))
                .toList();
        waypoints.forEach(waypoint -> attached.add(new ArrayList<>(4)));
        for (Lane lane : lanes) {
            attached.get(lane.entry().index()).add(lane);
            attached.get(lane.exit().index()).add(lane);
        }
        waypoints.stream()
                .collect(Collectors.groupingBy(Waypoint::level, LinkedHashMap::new, Collectors.toList()))
                .forEach((level, own) -> levels.put(level, new NavLevel(this, level, own)));
    }

    /** Reads a nav graph, or the lowest-numbered graph of a traffic-editor {@code .building.yaml}. */
    public static NavGraph read(Path file) {
        return GraphReader.read(file, OptionalInt.empty(), List.of());
    }

    public static NavGraph read(String file) {
        return read(InputFiles.path(file));
    }

    /** Reads the lanes of one {@code graph_idx}, 0 to 8, from a {@code .building.yaml}. */
    public static NavGraph read(Path file, int graphIndex) {
        return GraphReader.read(file, OptionalInt.of(graphIndex), List.of());
    }

    public static NavGraph read(String file, int graphIndex) {
        return read(InputFiles.path(file), graphIndex);
    }

    /** Reads a nav graph, or that graph of a {@code .building.yaml} which has the most of the fleet's chargers. */
    public static NavGraph read(Path file, FleetConfig fleet) {
        return GraphReader.read(file, OptionalInt.empty(), fleet.chargerNames());
    }

    public static NavGraph read(String file, FleetConfig fleet) {
        return read(InputFiles.path(file), fleet);
    }

    /** One level with a one-way lane for each segment, in order. Ends that are exactly equal are one waypoint. */
    public static NavGraph of(String level, List<Segment> lanes) {
        Map<Point, Integer> indices = new HashMap<>();
        List<Waypoint> waypoints = new ArrayList<>();
        List<int[]> ends = new ArrayList<>();
        for (Segment lane : lanes) {
            ends.add(Stream.of(lane.start(), lane.end())
                    .mapToInt(end -> indices.computeIfAbsent(end.plus(new Point(0, 0)), place -> {
                        waypoints.add(new Waypoint(waypoints.size(), level, place, "", Double.NaN, "", false));
                        return waypoints.size() - 1;
                    }))
                    .toArray());
        }
        return new NavGraph("graph", List.of(), waypoints, ends, Site.NONE);
    }

    /** The file's name without its folder. */
    public String name() {
        return name;
    }

    /** Which graph of a building file this is; empty for a nav graph. */
    public OptionalInt graphIndex() {
        return site.graphIndex;
    }

    /** In index order, with those that Open-RMF adds at docks. */
    public List<Waypoint> waypoints() {
        return waypoints;
    }

    /** In index order, with those that Open-RMF adds at docks and lifts. */
    public List<Lane> lanes() {
        return lanes;
    }

    /** The lane with this index, which must exist. */
    public Lane lane(int index) {
        if (index < 0 || index >= lanes.size()) {
            throw new InputException(name + " has no lane " + index + ". It has " + Text.count(lanes.size(), "lane")
                    + ", counted from 0.");
        }
        return lanes.get(index);
    }

    /** The waypoint with exactly this name, which must exist. */
    public Waypoint waypoint(String wanted) {
        return findWaypoint(wanted)
                .orElseThrow(() -> new InputException(name + " has no waypoint " + Text.quote(wanted) + ". "
                        + Text.choices(wanted, waypointNames(), "named waypoints")));
    }

    /** The levels that hold a waypoint, in file order. */
    public List<NavLevel> levels() {
        return List.copyOf(levels.values());
    }

    /** The level with exactly this name, which must exist. */
    public NavLevel level(String level) {
        return findLevel(level).orElseThrow(() -> new InputException(noSuchLevel(level)));
    }

    /** The level, for a graph that has just one. */
    public NavLevel onlyLevel() {
        if (levels.size() != 1) {
            throw new InputException("The poses name no level, and " + name + " has " + levels.size()
                    + ". Name the level with withLevel(...). " + Text.choices("", levels.keySet(), "levels"));
        }
        return levels().get(0);
    }

    /** Explains one position. An unknown level is a cause, not an error. */
    public PoseDiagnosis locate(String level, Point position, MergeSettings settings) {
        return new PoseDiagnosis(this, level, position, settings, NavCommand.idle(), null);
    }

    /** What one call of {@code compute_plan_starts} returns, in its order; nothing on an unknown level. */
    public List<PlanStart> planStarts(String level, Point position, MergeSettings settings) {
        NavLevel found = levels.get(level);
        return found == null ? List.of() : found.planStarts(position, settings);
    }

    /** What EasyFullControl makes of one reported position during {@code command}. */
    public LocationUpdate update(String level, Point position, MergeSettings settings, NavCommand command) {
        return new LocationSearch(this, level, position, settings).run(command);
    }

    /**
     * The same graph with a robot's occupancy map under one level. Charts draw the map, and its occupied cells count as
     * walls. The map is in the robot's frame, so the fleet's transform applies to it.
     */
    public NavGraph withOccupancyMap(String level, OccupancyMap map, FleetConfig fleet) {
        Map<String, LevelPlan> plans = new LinkedHashMap<>(site.plans);
        plans.put(level, level(level).plan().withMap(map, fleet.transform(level).orElse(Similarity.IDENTITY)));
        return new NavGraph(
                name,
                inputsOf(this, map),
                waypoints,
                ends(),
                new Site(
                        site.cabins,
                        site.drawings,
                        plans,
                        site.graphIndex,
                        Stream.concat(site.warnings.stream(), map.warnings().stream())
                                .toList()));
    }

    /** The same graph in another frame, without its floor plans. Merge radii keep their values. */
    public NavGraph transformed(Similarity transform) {
        Map<String, Cabin> moved = new LinkedHashMap<>();
        site.cabins.forEach((lift, cabin) -> moved.put(
                lift,
                new Cabin(
                        transform.apply(cabin.centre),
                        cabin.width * transform.scale(),
                        cabin.depth * transform.scale())));
        return new NavGraph(
                name,
                inputs,
                waypoints.stream()
                        .map(one -> one.movedTo(transform.apply(one.position())))
                        .toList(),
                ends(),
                new Site(moved, Map.of(), Map.of(), site.graphIndex, site.warnings));
    }

    private List<int[]> ends() {
        return lanes.stream()
                .map(lane -> new int[] {lane.entry().index(), lane.exit().index()})
                .toList();
    }

    /** What looked wrong while reading. */
    @Override
    public List<String> warnings() {
        return site.warnings;
    }

    Optional<Waypoint> findWaypoint(String wanted) {
        return waypoints.stream()
                .filter(one -> !wanted.isEmpty() && one.name().equals(wanted))
                .findFirst();
    }

    List<String> waypointNames() {
        return waypoints.stream()
                .map(Waypoint::name)
                .filter(one -> !one.isEmpty())
                .toList();
    }

    Optional<NavLevel> findLevel(String level) {
        return Optional.ofNullable(levels.get(level));
    }

    String noSuchLevel(String level) {
        return name + " has no level " + Text.quote(level) + ". " + Text.choices(level, levels.keySet(), "levels");
    }

    /** The lanes that start or end at a waypoint, in index order. */
    List<Lane> lanesAt(Waypoint waypoint) {
        return attached.get(waypoint.index());
    }

    Optional<Lane> reverseOf(Lane lane) {
        return lanesAt(lane.exit()).stream()
                .filter(other -> other.entry().index() == lane.exit().index()
                        && other.exit().index() == lane.entry().index())
                .findFirst();
    }

    @Override
    public List<Path> inputs() {
        return inputs;
    }

    @Override
    public Summary summary() {
        Summary summary = new Summary(name + " has " + Text.count(waypoints.size(), "waypoint") + " and "
                + Text.count(lanes.size(), "one-way lane") + " on " + Text.count(levels.size(), "level") + ".");
        levels.values().forEach(level -> summary.lines(level.plan().notes()));
        summary.thenDetails().row("level", "waypoints", "lanes");
        levels.values()
                .forEach(level -> summary.row(
                        level.name(), level.waypoints().size(), level.lanes().size()));
        return summary;
    }
}
