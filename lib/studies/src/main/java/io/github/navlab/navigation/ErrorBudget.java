package io.github.navlab.navigation;

import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.geometry.Point;
import io.github.navlab.geometry.Similarity;
import io.github.navlab.io.InputException;
import io.github.navlab.io.Limits;
import io.github.navlab.io.Text;
import io.github.navlab.lanes.LogDiagnosis;
import io.github.navlab.lanes.MergeSettings;
import io.github.navlab.lanes.MergeSweep;
import io.github.navlab.lanes.NavGraph;
import io.github.navlab.lanes.PoseLog;
import io.github.navlab.result.Result;
import io.github.navlab.result.Summary;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * How much localisation error a site tolerates, compared with the worst error that was measured. Immutable.
 *
 * <pre>{@code
 * ErrorBudget.of(0.21).withRoute(closure).withDrive(drive, pose(2.5, 1.5, 0), point(12, 5)).margin()
 * }</pre>
 *
 * <p>Adding a check runs it at once, with a constant error of position in eight directions. In each direction the error
 * grows until the check fails, and that limit is narrowed to one cell. The budget is the last error that passed every
 * check in every direction. Adding a route, drive or named check again, as on a changed map, replaces the earlier one.
 * Checks of lanes add up.
 */
public final class ErrorBudget extends Result {
    private static final String LANES = "the lane distance";
    private static final int LEAST_DIRECTIONS = 8;
    private static final double LARGEST_MEASURED = 2;
    /** The precision of a check that has no map, in metres. */
    private static final double FINE_CELL = 0.01;

    private final ErrorSearch search;
    private final List<ErrorLimit> limits;

    private ErrorBudget(ErrorSearch search, List<ErrorLimit> limits) {
        this.search = search;
        this.limits = limits;
    }

    /** A budget without checks, for the worst measured error: above zero, and up to 2 m. */
    public static ErrorBudget of(double measuredError) {
        if (Limits.positive(measuredError, "The measured error") > LARGEST_MEASURED) {
            throw new InputException(
                    "The measured error may be at most 2 m, not " + Text.given(measuredError) + ". Give it in metres.");
        }
        return new ErrorBudget(new ErrorSearch(measuredError, 2 * measuredError, LEAST_DIRECTIONS), List.of());
    }

    /** The largest error to try in the checks that are added next; twice the measured error unless set. */
    public ErrorBudget withLargestError(double metres) {
        if (!(metres >= measured() && metres <= 2 * LARGEST_MEASURED)) {
            throw new InputException("The largest error must be from the measured error, " + Text.atLeast(measured())
                    + " m, to 4 m, not " + Text.number(metres) + ".");
        }
        return new ErrorBudget(new ErrorSearch(measured(), metres, search.directions()), limits);
    }

    /** The number of directions, 8 or more, for the checks that are added next. */
    public ErrorBudget withDirections(int count) {
        if (count < LEAST_DIRECTIONS || count > 360) {
            throw new InputException("The count of directions must be from 8 to 360, not " + count + ".");
        }
        return new ErrorBudget(new ErrorSearch(measured(), search.largest(), count), limits);
    }

    /** Checks that every pose of a robot's true path, moved by the error, is on exactly one lane of the graph. */
    public ErrorBudget withLanes(NavGraph graph, PoseLog truePath, MergeSettings settings) {
        truePath.levels().forEach(graph::level); // Refuses a level that the graph lacks.
        long earlier =
                limits.stream().filter(limit -> limit.name().startsWith(LANES)).count();
        ErrorSearch.Check check = error -> {
            PoseLog believed = truePath.transformed(Similarity.planar(1, 0, error));
            MergeSweep sweep = LogDiagnosis.of(graph, believed, settings).sweep();
            if (sweep.lostShare(settings.laneDistance()) > 0) {
                return Optional.of("a pose is on no lane");
            }
            return failing(sweep.ambiguousShare(settings.laneDistance()) > 0, "a pose is on two lanes");
        };
        return with(new ErrorLimit(
                earlier == 0 ? LANES : LANES + " on path " + (earlier + 1),
                search.run(check, FINE_CELL, false),
                Result.inputsOf(graph, truePath),
                List.of()));
    }

    /** Checks that the route stays open in the global costmap. */
    public ErrorBudget withRoute(RouteClosure route) {
        List<PlannedRoute> legs = route.legs();
        ErrorSearch.Check check = error -> route.blockage(error).map(place -> "the route closes at " + at(place));
        return with(new ErrorLimit(
                "the route "
                        + PlannedRoute.ends(
                                legs.get(0).start(), legs.get(legs.size() - 1).goal()),
                search.run(check, route.map().resolution(), true),
                route.inputs(),
                route.warnings()));
    }

    /** Checks that the robot's behaviour tree succeeds on this drive, with or without recoveries. */
    public ErrorBudget withDrive(RobotDrive drive, PlanarPose start, Point goal) {
        drive.requireRunnable(start, goal);
        Set<String> warnings = new ConcurrentSkipListSet<>();
        ErrorSearch.Check check = error -> {
            DriveRun run = drive.withPoseError(error).run(start, goal);
            warnings.addAll(run.warnings());
            return failing(!run.succeeded(), run.ending() + " at " + at(run.end()));
        };
        List<ErrorLimit.Direction> found = search.run(check, drive.map.resolution(), true);
        return with(new ErrorLimit(
                "the drive " + PlannedRoute.ends(start.position(), goal),
                found,
                drive.inputs(),
                List.copyOf(warnings)));
    }

    /** A check of your own, narrowed to 1 cm. {@code passes} gets the error in x and y; a name reads like "the door". */
    public ErrorBudget withCheck(String name, Predicate<Point> passes) {
        ErrorSearch.Check check = error -> failing(!passes.test(error), "the check fails");
        return with(new ErrorLimit(name, search.run(check, FINE_CELL, false), List.of(), List.of()));
    }

    /** The worst measured error, as given. */
    public double measured() {
        return search.measured();
    }

    /** The checks, the one that tolerates least first. */
    public List<ErrorLimit> limits() {
        return limits;
    }

    /**
     * The check that tolerates least, and so the thing to fix first.
     *
     * @throws InputException if there is no check yet
     */
    public ErrorLimit weakest() {
        if (limits.isEmpty()) {
            throw new InputException("This budget has no check. Add one with withLanes, withRoute or withDrive.");
        }
        return limits.get(0);
    }

    /** The largest error, in metres, that passed every check in every direction. */
    public double tolerated() {
        return weakest().tolerated();
    }

    /** The tolerated error divided by the measured error. Below 1, the site fails. */
    public double margin() {
        return tolerated() / measured();
    }

    /** Whether the site tolerates the measured error. */
    public boolean passes() {
        return tolerated() >= measured();
    }

    @Override
    public List<Path> inputs() {
        return Result.inputsOf(limits.toArray(Result[]::new));
    }

    @Override
    public List<String> warnings() {
        return limits.stream()
                .flatMap(limit -> limit.warnings().stream())
                .distinct()
                .toList();
    }

    @Override
    public Summary summary() {
        if (limits.isEmpty()) {
            return new Summary("A budget for an error of " + Text.measured(measured()) + " m, with no check yet.");
        }
        Summary summary = new Summary(Text.format(
                "The site %s: it tolerates an error of %s%s m, and the measured error is %s m. The margin is %s, and 1 is needed.",
                passes() ? "passes" : "fails",
                passes() ? "" : "only ",
                weakest().toleratedText(),
                Text.measured(measured()),
                Text.atMost(margin())));
        weakest().weakest().ifPresent(first -> summary.advise(advice(first)));
        summary.row("check", "tolerates (m)", "first error that fails (m)");
        for (ErrorLimit limit : limits) {
            summary.row(
                    limit.name(),
                    limit.toleratedText(),
                    limit.firstFailure().map(ErrorBudget::at).orElse(""));
        }
        int directions = limits.stream()
                .mapToInt(limit -> limit.directions().size())
                .min()
                .orElseThrow();
        summary.line("Constant errors of position were tried in " + directions
                + " directions. Between those, a limit can be a little lower.");
        summary.thenDetails();
        limits.forEach(limit -> summary.include(limit.summary()));
        return summary;
    }

    private String advice(ErrorLimit.Direction first) {
        String cause = first.failsAt() == 0
                ? "even without an error, "
                : "with an error of " + at(first.unit().times(first.failsAt())) + " m, ";
        return (passes() ? "For a larger margin, improve " : "Fix ") + weakest().name() + " first: " + cause
                + first.failure() + ".";
    }

    private ErrorBudget with(ErrorLimit limit) {
        Stream<ErrorLimit> others =
                limits.stream().filter(other -> !other.name().equals(limit.name()));
        return new ErrorBudget(
                search,
                Stream.concat(others, Stream.of(limit))
                        .sorted(Comparator.comparingDouble(ErrorLimit::tolerated)
                                .thenComparingDouble(one ->
                                        one.firstFailure().map(Point::length).orElse(Double.POSITIVE_INFINITY)))
                        .toList());
    }

    private static Optional<String> failing(boolean fails, String how) {
        return fails ? Optional.of(how) : Optional.empty();
    }

    private static String at(Point point) {
        return Text.position(point.x(), point.y());
    }
}
