package io.github.navlab.lanes;

import io.github.navlab.geometry.Point;
import io.github.navlab.geometry.Segment;
import io.github.navlab.geometry.Similarity;
import io.github.navlab.io.Text;
import io.github.navlab.lanes.frames.LaneLines;
import io.github.navlab.result.Result;
import io.github.navlab.result.Summary;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Envelope;

/** One level of a graph, which Open-RMF calls a map: its waypoints, and the lanes with either end on it. */
public final class NavLevel extends Result {
    /** Widens every search, so that rounding cannot hide what an exact test would accept. */
    private static final double SLACK = 1e-6;

    final NavGraph graph;
    private final String name;
    private final Waypoint[] waypoints;
    private final Lane[] lanes;

    /** Items are the waypoints and then the lanes, each in index order and grown by its merge radii. */
    private final BoxTree tree;

    NavLevel(NavGraph graph, String name, List<Waypoint> own) {
        this.graph = graph;
        this.name = name;
        waypoints = own.toArray(Waypoint[]::new);
        lanes = own.stream()
                .flatMap(waypoint -> graph.lanesAt(waypoint).stream())
                .distinct()
                .sorted(Comparator.comparingInt(Lane::index))
                .toArray(Lane[]::new);
        tree = new BoxTree(Stream.concat(
                        own.stream().map(waypoint -> box(waypoint, waypoint)),
                        Arrays.stream(lanes).map(lane -> box(lane.entry(), lane.exit())))
                .toList());
    }

    public String name() {
        return name;
    }

    public List<Waypoint> waypoints() {
        return List.of(waypoints);
    }

    public List<Lane> lanes() {
        return List.of(lanes);
    }

    /** One lane for each pair of joined waypoints that lie apart: a two-way corridor appears once. */
    List<Lane> corridors() {
        return Arrays.stream(lanes).filter(this::isCorridor).toList();
    }

    /** For a level of a building file, what takes (pixel x, −pixel y) to metres. */
    Optional<Similarity> drawingTransform() {
        return Optional.ofNullable(graph.site.drawings().get(name)).map(NavGraph.Drawing::toMetres);
    }

    /**
     * What lies under the lanes.
     *
     * @hidden
     */
    public LevelPlan plan() {
        return graph.site.plans().getOrDefault(name, LevelPlan.EMPTY);
    }

    /** Metres to the nearest lane or waypoint. */
    public double distanceTo(Point position) {
        Lane lane = nearestLane(position.x(), position.y(), Double.POSITIVE_INFINITY);
        double toWaypoint = nearestWaypoint(position, any -> true).orElseThrow().distanceTo(position.x(), position.y());
        return lane == null ? toWaypoint : Math.min(toWaypoint, lane.distanceTo(position.x(), position.y()));
    }

    /** The lanes and waypoints that geometry alone admits. */
    public Eligibility eligible(Point position, MergeSettings settings) {
        return new Eligibility(this, position, settings);
    }

    /** The exact thresholds at which the eligible sets of one position change. */
    public EligibilitySweep sweep(Point position) {
        return new EligibilitySweep(this, position);
    }

    /** Where on this level a pose would be on no lane, one, or two that share no waypoint. */
    public CaptureZones zones(MergeSettings settings) {
        return new CaptureZones(this, settings);
    }

    /** Explains one position. */
    public PoseDiagnosis locate(Point position, MergeSettings settings) {
        return graph.locate(name, position, settings);
    }

    /** What one call of {@code compute_plan_starts} returns, in its order. It knows no closed or strict lanes. */
    public List<PlanStart> planStarts(Point position, MergeSettings settings) {
        double x = position.x();
        double y = position.y();
        IntArrayList near = new IntArrayList(16);
        search(x, y, Math.max(settings.waypointDistance(), settings.laneDistance()), near);
        IntArrays.quickSort(near.elements(), 0, near.size());
        List<PlanStart> starts = new ArrayList<>(4);
        for (int i = 0; i < near.size(); i++) {
            int item = near.getInt(i);
            if (isWaypoint(item)) {
                Waypoint waypoint = waypoints[item];
                if (waypoint.distanceTo(x, y) < waypoint.radiusOr(settings.waypointDistance())) {
                    return List.of(new PlanStart(waypoint.index(), OptionalInt.empty(), false));
                }
            } else if (StartRule.threshold(lane(item), x, y, settings) < settings.laneDistance()) {
                Waypoint end = StartRule.endPassed(lane(item), x, y, settings);
                PlanStart start = end == null ? PlanStart.along(lane(item)) : PlanStart.near(end);
                if (end == null || !starts.contains(start)) {
                    starts.add(start);
                }
            }
        }
        return Collections.unmodifiableList(starts);
    }

    /** Finds at least the items within {@code radius}, or within their own merge radius. */
    void search(double x, double y, double radius, IntArrayList found) {
        tree.search(x - radius - SLACK, y - radius - SLACK, x + radius + SLACK, y + radius + SLACK, found);
    }

    boolean isWaypoint(int item) {
        return item < waypoints.length;
    }

    Waypoint waypoint(int item) {
        return waypoints[item];
    }

    Lane lane(int item) {
        return lanes[item - waypoints.length];
    }

    /** At least the lanes within {@code radius} of a segment, in index order. */
    List<Lane> lanesNear(Segment segment, double radius) {
        Envelope box = new Envelope(
                segment.start().x(),
                segment.end().x(),
                segment.start().y(),
                segment.end().y());
        box.expandBy(radius + SLACK);
        IntArrayList found = new IntArrayList();
        tree.search(box.getMinX(), box.getMinY(), box.getMaxX(), box.getMaxY(), found);
        return found.intStream()
                .filter(item -> !isWaypoint(item))
                .sorted()
                .mapToObj(this::lane)
                .toList();
    }

    /** The nearest lane as a segment that is closer than {@code limit}. Among equals, one that the point is beside. */
    @Nullable
    Lane nearestLane(double x, double y, double limit) {
        int found =
                tree.nearest(x, y, limit, item -> isWaypoint(item) ? Double.POSITIVE_INFINITY : rank(lane(item), x, y));
        return found < 0 ? null : lane(found);
    }

    /** The name of the nearest named waypoint; empty if there is none. */
    String landmark(Point position) {
        return nearestWaypoint(position, waypoint -> !waypoint.name().isEmpty())
                .map(Waypoint::name)
                .orElse("");
    }

    /** The level as the frame search sees it. */
    LaneLines lines() {
        return new LaneLines() {
            @Override
            public List<Segment> corridors() {
                return NavLevel.this.corridors().stream().map(Lane::segment).toList();
            }

            @Override
            public double distance(Point point, double limit) {
                Lane lane = nearestLane(point.x(), point.y(), limit);
                return lane == null ? limit : lane.distanceTo(point.x(), point.y());
            }

            @Override
            public Point nearest(Point point) {
                Lane lane = nearestLane(point.x(), point.y(), Double.POSITIVE_INFINITY);
                return lane == null ? point : lane.segment().nearestTo(point);
            }

            @Override
            public double diagonal() {
                Envelope box = new Envelope();
                Arrays.stream(waypoints).forEach(waypoint -> box.expandToInclude(waypoint.x, waypoint.y));
                return box.getDiameter();
            }
        };
    }

    Optional<Waypoint> nearestWaypoint(Point point, Predicate<Waypoint> wanted) {
        int found = tree.nearest(
                point.x(),
                point.y(),
                Double.POSITIVE_INFINITY,
                item -> isWaypoint(item) && wanted.test(waypoints[item])
                        ? waypoints[item].distanceTo(point.x(), point.y())
                        : Double.POSITIVE_INFINITY);
        return found < 0 ? Optional.empty() : Optional.of(waypoints[found]);
    }

    boolean isCorridor(Lane lane) {
        return lane.length() > 0
                && graph.lanesAt(lane.entry()).stream()
                        .noneMatch(other -> other.index() < lane.index() && other.touches(lane.exit()));
    }

    private static double rank(Lane lane, double x, double y) {
        return lane.isBeside(x, y)
                ? lane.across(x, y)
                : lane.distanceToEnds(x, y) * (lane.length() > 0 ? 1 + 1e-14 : 1 + 2e-14);
    }

    private static Envelope box(Waypoint from, Waypoint to) {
        Envelope box = new Envelope(from.x, to.x, from.y, to.y);
        box.expandBy(Math.max(0, Math.max(from.radiusOr(0), to.radiusOr(0))));
        return box;
    }

    @Override
    public List<Path> inputs() {
        return graph.inputs();
    }

    @Override
    public Summary summary() {
        return new Summary("Level " + Text.quote(name) + " has " + Text.count(waypoints.length, "waypoint") + " and "
                        + Text.count(lanes.length, "one-way lane") + ".")
                .lines(plan().notes());
    }
}
