package io.github.navlab.navigation;

import io.github.navlab.costmap.CostGrid;
import io.github.navlab.costmap.CostmapSettings;
import io.github.navlab.costmap.Scene;
import io.github.navlab.costmap.SensorCloud;
import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.geometry.Point;
import io.github.navlab.io.InputException;
import io.github.navlab.io.Limits;
import io.github.navlab.io.Progress;
import io.github.navlab.io.Text;
import io.github.navlab.maps.OccupancyMap;
import io.github.navlab.result.Result;
import io.github.navlab.result.Summary;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * The smallest localisation error that closes a route, and where. Lengths are in metres, and good to one cell.
 *
 * <p>The route is planned on the map, and the walls are scanned from along it. A robot that is wrong by some offset
 * marks them that far from the map's own, and its global costmap keeps both. Offsets are tried in 16 directions, a cell
 * at a time, until no way through is left near the route. Errors of heading are not tried.
 */
public final class RouteClosure extends Result {
    private static final int DIRECTIONS = 16;
    private static final double SCAN_SPACING = 0.5;
    private static final int MOST_REFUTED = 16;
    private static final Point NO_ERROR = new Point(0, 0);

    /** An error in whole cells. */
    private record Shift(int across, int up) {
        double cells() {
            return Math.hypot(across, up);
        }
    }

    private record Closing(PlannedRoute leg, Point offset, Point place) {}

    private final OccupancyMap map;
    private final ClosureOptions options;
    private final GlobalCosts costs;
    private final GridPlanner planner;
    private final List<PlannedRoute> legs = new ArrayList<>();
    private final List<SensorCloud> scans = new ArrayList<>();
    private final List<String> warnings;
    private final List<Path> inputs;
    private final @Nullable Closing closing;
    private final Optional<PlannedRoute> detour;
    private boolean stoppedEarly;

    private RouteClosure(OccupancyMap map, CostmapSettings settings, List<Point> route, ClosureOptions options) {
        this.map = map;
        this.options = options;
        costs = new GlobalCosts(settings, map, options.keepOut);
        planner = GridPlanner.defaults().withTolerance(options.tolerance);
        warnings = costs.warnings();
        inputs = Result.inputsOf(map, settings, options.keepOut.orElse(map));
        planLegs(route);
        legs.forEach(this::scanAlong);
        closing = search();
        detour = Optional.ofNullable(closing)
                .map(found -> replan(found.leg, found.offset))
                .filter(PlannedRoute::isFound);
    }

    /** With {@link ClosureOptions#defaults}. */
    public static RouteClosure of(OccupancyMap map, CostmapSettings globalCostmap, Point... route) {
        return of(map, globalCostmap, List.of(route), ClosureOptions.defaults());
    }

    /**
     * The route is its start, any points to pass on the way, and its goal.
     *
     * @throws InputException if a point is outside the map, or there is no route even without error
     */
    public static RouteClosure of(
            OccupancyMap map, CostmapSettings globalCostmap, List<Point> route, ClosureOptions options) {
        if (route.size() < 2) {
            throw new InputException("A route needs a start and a goal. Give two points or more.");
        }
        for (int i = 0; i < route.size(); i++) {
            map.requireInside(route.get(i), i == 0 ? "start" : i == route.size() - 1 ? "goal" : "point on the way");
        }
        return new RouteClosure(map, globalCostmap, route, options);
    }

    /** The smallest error that closes the route; empty if none does, up to the largest tried. */
    public OptionalDouble error() {
        return closing == null ? OptionalDouble.empty() : OptionalDouble.of(closing.offset.length());
    }

    /** That error as a displacement: where the robot believes it is, less where it is. */
    public Optional<Point> offset() {
        return Optional.ofNullable(closing).map(Closing::offset);
    }

    /** The point of the route that the robot cannot get past. */
    public Optional<Point> place() {
        return Optional.ofNullable(closing).map(Closing::place);
    }

    /** The route without error, one leg from each given point to the next. */
    public List<PlannedRoute> legs() {
        return List.copyOf(legs);
    }

    /** The way round the closed leg that the planner would take; empty if there is none, or nothing closes. */
    public Optional<PlannedRoute> detour() {
        return detour;
    }

    /**
     * Plans the leg that closes again, with an error of this size in the direction that closes it, rounded to whole
     * cells. If nothing closes, it is the first leg and the error is along y.
     */
    public PlannedRoute replan(double error) {
        Point direction = offset().filter(offset -> offset.length() > 0).orElse(new Point(0, 1));
        Point cells = direction.times(Limits.nonNegative(error, "The error") / direction.length() / map.resolution());
        Point offset = new Point(Math.rint(cells.x()), Math.rint(cells.y())).times(map.resolution());
        return replan(closing == null ? legs.get(0) : closing.leg, offset);
    }

    public OccupancyMap map() {
        return map;
    }

    /** What about the costmap makes the answer less than it seems. */
    @Override
    public List<String> warnings() {
        return List.copyOf(warnings);
    }

    @Override
    public List<Path> inputs() {
        return inputs;
    }

    @Override
    public Summary summary() {
        String route =
                Text.measured(legs.stream().mapToDouble(PlannedRoute::length).sum()) + " m "
                        + PlannedRoute.ends(
                                legs.get(0).start(), legs.get(legs.size() - 1).goal());
        if (closing == null) {
            return new Summary(
                            stoppedEarly
                                    ? "The search found no error that closes the route, but it stopped early."
                                    : "No localisation error up to " + Text.given(options.largestError)
                                            + " m closes the route.")
                    .row("route", route);
        }
        String error = Text.atMost(closing.offset.length());
        return new Summary("A localisation error of " + error + " m closes the route at "
                        + Text.position(closing.place.x(), closing.place.y()) + ".")
                .advise(
                        closing.offset.length() == 0
                                ? "Check the map there: the scanned walls close the route even without an error."
                                : "As a rule of thumb, keep the error at that place below half of this, "
                                        + Text.atMost(closing.offset.length() / 2) + " m, or widen the passage."
                                        + " With more, a robot in the middle of the passage believes that it touches a wall.")
                .row("route", route)
                .row(
                        "error in x and y",
                        Text.position(closing.offset.x(), closing.offset.y()) + " m, tried in steps of "
                                + Text.number(map.resolution()) + " m")
                .line(detour.map(way -> "The planner then takes a detour of " + Text.measured(way.length())
                                + " m instead of " + Text.measured(closing.leg.length()) + " m.")
                        .orElse("There is no other way, so planning fails."));
    }

    /** Where this error closes the route; empty if every leg stays open. */
    Optional<Point> blockage(Point offset) {
        CostGrid grid = costs.with(scans, offset);
        Flood near = new Flood(map.width(), map.height());
        Flood ahead = new Flood(map.width(), map.height());
        ClosureOptions wide =
                options.largestError < offset.length() ? options.withLargestError(offset.length()) : options;
        return legs.stream()
                .flatMap(leg -> new Corridor(leg, wide, near, ahead)
                        .blockage(cell -> GridPlanner.isBarred(grid, cell), offset.length()).stream())
                .findFirst();
    }

    private void planLegs(List<Point> route) {
        CostGrid clear = costs.with(List.of(), NO_ERROR);
        Point from = route.get(0);
        for (Point to : route.subList(1, route.size())) {
            PlannedRoute leg = planner.plan(clear, from, to);
            if (!leg.isFound()) {
                throw new InputException(leg.finding()
                        + " That is without any localisation error, so check the points and the robot's footprint.");
            }
            legs.add(leg);
            from = leg.points().get(leg.points().size() - 1);
        }
    }

    private void scanAlong(PlannedRoute leg) {
        Scene scene = Scene.of().withWalls(map);
        List<Point> points = leg.points();
        int stride = (int) Math.ceil(SCAN_SPACING / map.resolution());
        for (int i = 0; i < points.size() - 1 + stride; i += stride) {
            Progress.checkInterrupt();
            int at = Math.min(i, points.size() - 1);
            Point heading =
                    points.get(Math.min(at + stride, points.size() - 1)).minus(points.get(Math.max(0, at - stride)));
            PlanarPose pose =
                    new PlanarPose(points.get(at).x(), points.get(at).y(), Math.atan2(heading.y(), heading.x()));
            Limits.require(
                    scans.size() + 1,
                    Limits.BUFFERED_CLOUDS,
                    "scans along the route",
                    "Check it in parts of under a kilometre.");
            scans.add(options.lidar.sense(scene, 0, pose));
        }
    }

    /**
     * Inflation is the same everywhere, so the marks are inflated once and then slid over the map. An offset that
     * closes the route in this way is then confirmed on the costmap itself.
     */
    private @Nullable Closing search() {
        CostGrid marks = costs.only(scans);
        if (marks.count(CostGrid.LETHAL) == 0) {
            warnings.add("The costmap marked nothing along the route. If walls are in range, check its layers with"
                    + " navlab lint, and check that its sources accept points at the lidar's height.");
            return null;
        }
        Flood near = new Flood(map.width(), map.height());
        Flood ahead = new Flood(map.width(), map.height());
        List<Shift> shifts = shifts();
        Progress progress = new Progress("Trying errors", (double) legs.size() * shifts.size());
        Closing least = null;
        int refuted = 0;
        for (int leg = 0; leg < legs.size(); leg++) {
            Corridor corridor = new Corridor(legs.get(leg), options, near, ahead);
            for (int tried = 0; tried < shifts.size() && refuted < MOST_REFUTED; tried++) {
                progress.reached((double) leg * shifts.size() + tried);
                Point offset = new Point(shifts.get(tried).across, shifts.get(tried).up).times(map.resolution());
                if (least != null && offset.length() >= least.offset.length()) {
                    break;
                }
                if (corridor.blockage(slid(marks, shifts.get(tried)), offset.length())
                        .isPresent()) {
                    CostGrid real = costs.with(scans, offset);
                    Optional<Point> place =
                            corridor.blockage(cell -> GridPlanner.isBarred(real, cell), offset.length());
                    least = place.isPresent() ? new Closing(legs.get(leg), offset, place.get()) : least;
                    refuted += place.isPresent() ? 0 : 1;
                }
            }
        }
        stoppedEarly = refuted == MOST_REFUTED;
        if (stoppedEarly) {
            warnings.add(
                    "The search stopped early: this costmap does not keep both the map's walls and the scanned ones."
                            + " Check its combination_method and the order of its layers with navlab lint.");
        }
        return least;
    }

    private List<Shift> shifts() {
        double most = options.largestError / map.resolution() + 1e-9;
        Limits.require(
                most * DIRECTIONS,
                Limits.CLOSURE_TRIALS,
                "errors to try",
                "Lower the largest error, or use larger cells.");
        Set<Shift> shifts = new LinkedHashSet<>();
        for (int cells = 0; cells <= most; cells++) {
            for (int k = 0; k < DIRECTIONS; k++) {
                double angle = 2 * Math.PI * k / DIRECTIONS;
                shifts.add(
                        new Shift((int) Math.rint(cells * Math.cos(angle)), (int) Math.rint(cells * Math.sin(angle))));
            }
        }
        return shifts.stream()
                .filter(shift -> shift.cells() <= most)
                .sorted(Comparator.comparingDouble(Shift::cells))
                .toList();
    }

    private IntPredicate slid(CostGrid marks, Shift shift) {
        CostGrid clear = legs.get(0).grid();
        return cell -> {
            int i = cell % marks.width() - shift.across;
            int j = cell / marks.width() - shift.up;
            boolean onGrid = i >= 0 && i < marks.width() && j >= 0 && j < marks.height();
            return GridPlanner.isBarred(clear, cell) || (onGrid && GridPlanner.isBarred(marks, j * marks.width() + i));
        };
    }

    private PlannedRoute replan(PlannedRoute leg, Point offset) {
        CostGrid grid = costs.with(scans, offset);
        int start = planner.nearest(grid, leg.start(), cell -> !GridPlanner.isBarred(grid, cell));
        boolean stays = start < 0 || start == GridPlanner.cell(grid, leg.start());
        return planner.plan(grid, stays ? leg.start() : GridPlanner.centre(grid, start), leg.goal());
    }
}
