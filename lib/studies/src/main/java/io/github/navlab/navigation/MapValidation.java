package io.github.navlab.navigation;

import io.github.navlab.costmap.CostGrid;
import io.github.navlab.costmap.CostmapSettings;
import io.github.navlab.costmap.LayerKind;
import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.geometry.Point;
import io.github.navlab.io.InputException;
import io.github.navlab.io.Limits;
import io.github.navlab.io.Text;
import io.github.navlab.maps.MapAnnotations;
import io.github.navlab.maps.OccupancyMap;
import io.github.navlab.result.Result;
import io.github.navlab.result.Summary;
import java.awt.geom.Path2D;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Whether every dock and goal of a map is free for a robot's footprint, and can be reached from the first that is free.
 * The robot's centre must keep its inscribed radius from the centres of occupied cells, as in Nav2, and stay off unknown
 * cells and keep-out zones. At a place, its whole outline must also be clear.
 */
public final class MapValidation extends Result {
    private static final int LISTED = 15;

    private final OccupancyMap map;
    private final MapAnnotations annotations;
    private final CostmapSettings robot;
    private final OccupancyMap keepOut;
    private final double inscribed;
    private final CostGrid grid;
    private final Map<String, PlaceVerdict> verdicts = new LinkedHashMap<>();
    private final List<String> warnings;
    private final Optional<String> home;
    private final OccupancyMap reachable;

    private MapValidation(OccupancyMap map, MapAnnotations annotations, CostmapSettings robot, double inscribed) {
        if (annotations.places().isEmpty()) {
            throw new InputException("There is no dock or goal to check. Add at least one.");
        }
        this.map = map;
        this.annotations = annotations;
        this.robot = robot;
        this.inscribed = inscribed;
        keepOut = annotations.keepOutMask(map);
        grid = inflated(inscribed);
        warnings = new ArrayList<>(annotations.warnings(map));
        annotations.places().forEach((name, pose) -> verdicts.put(name, judge(pose)));
        home = named(PlaceVerdict.OK).stream().findFirst();
        BitSet reached = spread(home.stream().mapToInt(this::cell), grid);
        named(PlaceVerdict.OK).stream()
                .filter(name -> !reached.get(cell(name)))
                .forEach(name -> verdicts.put(name, PlaceVerdict.UNREACHABLE));
        reachable =
                map.withCells((i, j) -> reached.get(j * map.width() + i) ? OccupancyMap.FREE : OccupancyMap.OCCUPIED);
        home.ifPresent(this::warnOfTightWays);
    }

    /** For a round robot of this radius, in metres, without padding. */
    public static MapValidation of(OccupancyMap map, MapAnnotations annotations, double radius) {
        Limits.nonNegative(radius, "The robot's radius");
        CostmapSettings round =
                CostmapSettings.defaults().with("robot_radius", radius).with("footprint_padding", 0.0);
        return new MapValidation(map, annotations, round, radius);
    }

    /** For the padded footprint and the {@code lethal_cost_threshold} of a costmap. Its layers play no part. */
    public static MapValidation of(OccupancyMap map, MapAnnotations annotations, CostmapSettings costmap) {
        return new MapValidation(map, annotations, costmap, costmap.inscribedRadius());
    }

    public boolean isValid() {
        return named(PlaceVerdict.OK).size() == verdicts.size();
    }

    /** By name: the docks, then the goals. */
    public Map<String, PlaceVerdict> verdicts() {
        return Collections.unmodifiableMap(verdicts);
    }

    /** A mask that is free wherever the robot's centre can get to, and occupied elsewhere. */
    public OccupancyMap reachable() {
        return reachable;
    }

    public OccupancyMap map() {
        return map;
    }

    public MapAnnotations annotations() {
        return annotations;
    }

    /** Signs that the annotations belong to another map, and places that a long robot may not be able to turn towards. */
    @Override
    public List<String> warnings() {
        return List.copyOf(warnings);
    }

    @Override
    public List<Path> inputs() {
        return inputsOf(map, annotations, robot);
    }

    @Override
    public Summary summary() {
        List<String> failed = new ArrayList<>(verdicts.keySet());
        failed.removeIf(name -> verdicts.get(name) == PlaceVerdict.OK);
        String finding = "Every dock and goal is free and reachable.";
        if (!failed.isEmpty()) {
            finding = Text.quote(failed.get(0)) + " is " + verdicts.getOrDefault(failed.get(0), PlaceVerdict.OK).meaning
                    + (failed.size() == 1 ? "." : ". " + failed.size() + " of " + verdicts.size() + " places fail.");
        }
        Summary summary = new Summary(finding);
        if (verdicts.containsValue(PlaceVerdict.OUTSIDE_MAP)) {
            summary.advise("Give places in metres, in the map's frame. The map covers " + position(map.origin())
                    + " to " + position(map.upperRight()) + ".");
        }
        List<String> failedFirst =
                Stream.concat(failed.stream(), named(PlaceVerdict.OK).stream()).toList();
        int shown = Math.min(LISTED, failedFirst.size());
        rows(failedFirst.subList(0, shown), summary);
        summary.line("Checked " + Text.count(verdicts.size(), "place") + " for an inscribed radius of "
                + Text.measured(inscribed) + " m"
                + home.map(name -> ", starting from " + Text.quote(name)).orElse("") + ".");
        rows(failedFirst.subList(shown, failedFirst.size()), summary.thenDetails());
        return summary;
    }

    private void rows(List<String> names, Summary summary) {
        names.forEach(name -> summary.row(
                name, position(annotations.place(name)), verdicts.getOrDefault(name, PlaceVerdict.OK).meaning));
    }

    private static String position(Point point) {
        return Text.position(point.x(), point.y());
    }

    private PlaceVerdict judge(PlanarPose pose) {
        int cost = grid.cost(pose.position());
        if (!map.contains(pose.position())) {
            return PlaceVerdict.OUTSIDE_MAP;
        } else if (cost == CostGrid.LETHAL) {
            return PlaceVerdict.OCCUPIED;
        } else if (map.occupancyAt(pose.position()) == OccupancyMap.UNKNOWN) {
            return PlaceVerdict.UNKNOWN;
        } else if (keepOut.occupancyAt(pose.position()) == OccupancyMap.OCCUPIED) {
            return PlaceVerdict.KEEP_OUT;
        }
        Path2D outline = new Path2D.Double();
        List<Point> corners = robot.footprint().stream().map(pose::apply).toList();
        outline.moveTo(corners.get(0).x(), corners.get(0).y());
        corners.forEach(corner -> outline.lineTo(corner.x(), corner.y()));
        boolean touches = within(pose.position(), circumscribed())
                .filter(cell -> grid.cost(cell % map.width(), cell / map.width()) == CostGrid.LETHAL)
                .mapToObj(cell -> GridPlanner.centre(grid, cell))
                .anyMatch(centre -> outline.contains(centre.x(), centre.y()));
        return cost == CostGrid.INSCRIBED || touches ? PlaceVerdict.TOO_CLOSE : PlaceVerdict.OK;
    }

    /** A long robot needs more room than its inscribed circle, so say where the circle round it does not get through. */
    private void warnOfTightWays(String from) {
        double turning = circumscribed();
        if (turning - inscribed <= map.resolution()) {
            return;
        }
        BitSet reached = spread(within(annotations.place(from), turning), inflated(turning));
        List<String> tight = named(PlaceVerdict.OK).stream()
                .filter(name -> !name.equals(from)
                        && within(annotations.place(name), turning).noneMatch(reached::get))
                .map(Text::quote)
                .toList();
        if (!tight.isEmpty()) {
            warnings.add(Text.format(
                    "The way to %s has a passage that is too narrow for the robot to turn in. A turn needs %s m."
                            + " Check the bends on that way.",
                    String.join(", ", tight), Text.atLeast(2 * turning)));
        }
    }

    private CostGrid inflated(double radius) {
        CostmapSettings settings = CostmapSettings.defaults()
                .with("lethal_cost_threshold", robot.get("lethal_cost_threshold"))
                .withLayer("map", LayerKind.STATIC)
                .withLayer("inflation", LayerKind.INFLATION)
                .with("inflation.inflation_radius", radius)
                // A cell at exactly the radius touches, whichever way its distance is rounded.
                .with("inflation.custom_inscribed_radius", radius + 1e-9);
        return new GlobalCosts(settings, map, Optional.empty()).with(List.of(), new Point(0, 0));
    }

    private BitSet spread(IntStream from, CostGrid costs) {
        IntPredicate open = cell -> !GridPlanner.isBarred(costs, cell)
                && map.occupancy(cell % map.width(), cell / map.width()) != OccupancyMap.UNKNOWN
                && keepOut.occupancy(cell % map.width(), cell / map.width()) == OccupancyMap.FREE;
        return Flood.reach(map.width(), map.height(), from, open);
    }

    /** The cells of the map whose centres are within {@code radius} of a point. */
    private IntStream within(Point point, double radius) {
        int left = Math.max(0, map.column(point.x() - radius));
        int right = Math.min(map.width() - 1, map.column(point.x() + radius));
        return IntStream.rangeClosed(
                        Math.max(0, map.row(point.y() - radius)),
                        Math.min(map.height() - 1, map.row(point.y() + radius)))
                .flatMap(row -> IntStream.rangeClosed(row * map.width() + left, row * map.width() + right))
                .filter(cell -> GridPlanner.centre(grid, cell).distanceTo(point) <= radius);
    }

    private double circumscribed() {
        return robot.footprint().stream().mapToDouble(Point::length).max().orElseThrow();
    }

    private int cell(String name) {
        return GridPlanner.cell(grid, annotations.place(name));
    }

    private List<String> named(PlaceVerdict verdict) {
        return verdicts.keySet().stream()
                .filter(name -> verdicts.get(name) == verdict)
                .toList();
    }
}
