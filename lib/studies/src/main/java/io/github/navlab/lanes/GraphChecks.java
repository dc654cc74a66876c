package io.github.navlab.lanes;

import io.github.navlab.geometry.Point;
import io.github.navlab.io.Text;
import io.github.navlab.lanes.GraphFinding.Kind;
import io.github.navlab.lanes.frames.Quantile;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.LineSegment;

/** The checks of a {@link GraphAudit} that concern the graph alone. */
final class GraphChecks {
    /** Metres. Parallel lanes are listed if they become ambiguous below this, or below the lane distance. */
    private static final double PARALLEL_REACH = 1;

    /** Metres. Lanes closer than this look joined in an editor. */
    private static final double LOOKS_JOINED = 0.15;

    /** A level whose median lane is longer than this is taken to be in pixels. */
    private static final double PIXEL_LANE = 30;

    private static final double NARROWEST_WEDGE = Math.toRadians(5);

    private final NavGraph graph;
    private final MergeSettings settings;
    private final List<GraphFinding> findings = new ArrayList<>();

    private GraphChecks(NavGraph graph, FleetConfig fleet) {
        this.graph = graph;
        settings = fleet.settings(graph);
        findings.addAll(new Reachability(graph).findings());
        for (NavLevel level : graph.levels()) {
            pixelEvidence(level)
                    .ifPresent(evidence -> findings.add(GraphFinding.problem(
                            Kind.NO_MEASUREMENT,
                            level.name(),
                            null,
                            "Level " + Text.quote(level.name()) + evidence
                                    + ". Add a measurement or fiducials, and generate the graph again.")));
            ParallelLanes.on(level, Math.max(PARALLEL_REACH, settings.laneDistance()))
                    .forEach(pair -> findings.add(GraphFinding.problem(
                                    Kind.PARALLEL_LANES,
                                    level.name(),
                                    pair.place(),
                                    pair + ", are ambiguous above a lane distance of "
                                            + Words.atMost(pair.ambiguousAbove()) + ".")
                            .measuring(pair.ambiguousAbove())
                            .problemIf(pair.ambiguousAbove() < settings.laneDistance())));
            findFalseJoins(level);
            level.waypoints().forEach(waypoint -> findWedge(level, waypoint));
        }
        graph.lanes().stream().filter(lane -> lane.length() == 0).forEach(this::noteZeroLength);
        findings.addAll(FleetChecks.of(graph, fleet));
        findings.sort(Comparator.comparing((GraphFinding one) -> one.weight).thenComparing(GraphFinding::kind));
    }

    /** Problems first, then by kind. */
    static List<GraphFinding> of(NavGraph graph, FleetConfig fleet) {
        return List.copyOf(new GraphChecks(graph, fleet).findings);
    }

    /** Why a level is taken to be in pixels, as the end of a sentence about it. */
    static Optional<String> pixelEvidence(NavLevel level) {
        NavGraph.Drawing drawing = level.graph.site.drawings().get(level.name());
        if (drawing != null) {
            return Optional.of(drawing.problem())
                    .filter(problem -> !problem.isEmpty())
                    .map(problem -> " is in pixels, since " + problem);
        }
        double[] lengths = level.corridors().stream().mapToDouble(Lane::length).toArray();
        return lengths.length > 0 && Quantile.median(lengths) > PIXEL_LANE
                ? Optional.of(" is probably in pixels, since its median lane is "
                        + Text.measured(Quantile.median(lengths)) + " long")
                : Optional.empty();
    }

    private void findFalseJoins(NavLevel level) {
        Set<Point> reported = new HashSet<>();
        for (Lane one : level.corridors()) {
            for (Lane other : level.lanesNear(one.segment(), LOOKS_JOINED)) {
                if (other.index() > one.index()
                        && !one.sharesWaypointWith(other)
                        && level.isCorridor(other)
                        && !areLinked(one, other)) {
                    Coordinate[] nearest = line(one).closestPoints(line(other));
                    double gap = nearest[0].distance(nearest[1]);
                    Point place = new Point((nearest[0].x + nearest[1].x) / 2, (nearest[0].y + nearest[1].y) / 2);
                    if (gap < LOOKS_JOINED
                            && reported.add(
                                    new Point((double) Math.round(place.x()), (double) Math.round(place.y())))) {
                        boolean atAnEnd = Math.min(
                                        one.distanceToEnds(place.x(), place.y()),
                                        other.distanceToEnds(place.x(), place.y()))
                                < LOOKS_JOINED;
                        findings.add(GraphFinding.problem(
                                        Kind.LOOKS_JOINED,
                                        level.name(),
                                        place,
                                        one + " and " + other
                                                + (atAnEnd
                                                        ? " come within " + Words.metres(gap)
                                                                + " but share no waypoint. Join them if a robot should pass."
                                                        : " cross without a waypoint, so a robot cannot turn there."))
                                .measuring(gap)
                                .problemIf(atAnEnd));
                    }
                }
            }
        }
    }

    /** Whether one short lane joins an end of each, as at a dock. */
    private boolean areLinked(Lane one, Lane other) {
        return Stream.of(one.entry(), one.exit())
                .flatMap(end -> graph.lanesAt(end).stream())
                .anyMatch(link -> link.length() < 2 * LOOKS_JOINED && link.sharesWaypointWith(other));
    }

    /** Each lane covers the half-plane ahead of it, so a gap between lanes of more than half a turn leaves a wedge. */
    private void findWedge(NavLevel level, Waypoint corner) {
        List<Waypoint> stack = Stream.concat(
                        Stream.of(corner),
                        graph.lanesAt(corner).stream()
                                .filter(lane -> lane.length() == 0)
                                .flatMap(lane -> Stream.of(lane.entry(), lane.exit())))
                .filter(one -> one.level().equals(level.name()))
                .toList();
        double[] bearings = stack.stream()
                .flatMapToDouble(end -> graph.lanesAt(end).stream()
                        .filter(lane -> lane.length() > 0)
                        .map(lane -> lane.direction().times(lane.entry().index() == end.index() ? 1 : -1))
                        .mapToDouble(away -> Math.atan2(away.y(), away.x())))
                .sorted()
                .toArray();
        double wedge = IntStream.range(0, bearings.length)
                        .mapToDouble(i ->
                                (i + 1 < bearings.length ? bearings[i + 1] : bearings[0] + 2 * Math.PI) - bearings[i])
                        .max()
                        .orElse(0)
                - Math.PI;
        if (wedge >= NARROWEST_WEDGE && stack.stream().allMatch(one -> one.index() >= corner.index())) {
            findings.add(GraphFinding.problem(
                            Kind.BLIND_WEDGE,
                            level.name(),
                            corner.position(),
                            Text.format(
                                            "%s has %.0f° %s where a robot is on no lane. ",
                                            corner,
                                            Math.toDegrees(wedge),
                                            wedge > Math.PI - 1e-6 ? "past its dead end" : "outside its corner")
                                    + (corner.hasRadius()
                                            ? "Its merge_radius covers " + Words.given(corner.radiusOr(0))
                                                    + " of that wedge."
                                            : "Open-RMF sends such a robot to the waypoint instead."))
                    .measuring(wedge)
                    .problemIf(false));
        }
    }

    private void noteZeroLength(Lane lane) {
        boolean lift = !lane.entry().level().equals(lane.exit().level());
        boolean dock = lane.exit().radiusOr(1) == 0;
        findings.add(GraphFinding.problem(
                        Kind.ZERO_LENGTH_LANE,
                        lane.entry().level(),
                        lane.entry().position(),
                        lane + " has length zero"
                                + (lift || dock
                                        ? ", as Open-RMF makes it for a " + (lift ? "lift." : "dock.")
                                        : ". Merge its ends, unless they are stacked on purpose."))
                .problemIf(!lift && !dock));
    }

    private static LineSegment line(Lane lane) {
        return new LineSegment(lane.entry().x, lane.entry().y, lane.exit().x, lane.exit().y);
    }
}
