package io.github.navlab.bench;

import io.github.navlab.geometry.Point;
import io.github.navlab.lanes.MergeSettings;
import io.github.navlab.lanes.NavGraph;
import io.github.navlab.lanes.PlanStart;
import io.github.navlab.lanes.Waypoint;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalInt;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.index.strtree.STRtree;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** One {@code compute_plan_starts}: navlab's index, Open-RMF's plain scan, and that scan over JTS's index. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(1)
public class LaneBenchmark {
    private static final int QUERIES = 4096;
    private static final MergeSettings SETTINGS = MergeSettings.defaults();

    /** Flat copies, so that the scan pays for no accessor. A radius of NaN is none. */
    private record Vertex(int index, String map, double x, double y, double radius) {
        static Vertex of(Waypoint waypoint) {
            return new Vertex(
                    waypoint.index(),
                    waypoint.level(),
                    waypoint.position().x(),
                    waypoint.position().y(),
                    waypoint.mergeRadius().orElse(Double.NaN));
        }

        double reach(double otherwise) {
            return Double.isNaN(radius) ? otherwise : radius;
        }

        double distance(double px, double py) {
            return Math.sqrt((px - x) * (px - x) + (py - y) * (py - y));
        }
    }

    private record Edge(int index, Vertex entry, Vertex exit) {}

    @Param({"airport", "100000"})
    public String site = "";

    private NavGraph graph = LaneSites.grid(4);
    private List<Vertex> vertices = List.of();
    private List<Edge> edges = List.of();
    private final STRtree tree = new STRtree();
    private final Point[] points = new Point[QUERIES];
    private int next;

    @Setup
    public void load() {
        graph = site.equals("airport") ? LaneSites.airport() : LaneSites.grid(Integer.parseInt(site));
        vertices = graph.waypoints().stream().map(Vertex::of).toList();
        edges = graph.lanes().stream()
                .map(lane -> new Edge(
                        lane.index(),
                        vertices.get(lane.entry().index()),
                        vertices.get(lane.exit().index())))
                .toList();
        for (Edge edge : edges) {
            Envelope box = new Envelope(edge.entry.x, edge.exit.x, edge.entry.y, edge.exit.y);
            box.expandBy(Math.max(edge.entry.reach(SETTINGS.laneDistance()), edge.exit.reach(SETTINGS.laneDistance()))
                    + SETTINGS.laneDistance());
            tree.insert(box, edge);
        }
        Random random = new Random(1);
        Arrays.setAll(
                points,
                i -> graph.lane(random.nextInt(edges.size()))
                        .segment()
                        .at(random.nextDouble())
                        .plus(new Point(random.nextGaussian(), random.nextGaussian()).times(0.15)));
        for (int i = 0; i < 256; i++) {
            if (!graph.planStarts("L1", points[i], SETTINGS).equals(scan(vertices, edges, points[i]))) {
                throw new IllegalStateException("The answers differ at " + points[i]);
            }
        }
    }

    @Benchmark
    public List<PlanStart> navlab() {
        return graph.planStarts("L1", point(), SETTINGS);
    }

    @Benchmark
    public List<PlanStart> plainScan() {
        return scan(vertices, edges, point());
    }

    @Benchmark
    public List<PlanStart> jtsIndex() {
        Point at = point();
        List<Edge> near = new ArrayList<>();
        tree.query(new Envelope(at.x(), at.x(), at.y(), at.y()), edge -> near.add((Edge) edge));
        near.sort(Comparator.comparingInt(Edge::index));
        List<Vertex> ends = new ArrayList<>();
        for (Edge edge : near) {
            ends.add(edge.entry);
            ends.add(edge.exit);
        }
        ends.sort(Comparator.comparingInt(Vertex::index));
        return scan(ends, near, at);
    }

    private Point point() {
        next = (next + 1) % QUERIES;
        return points[next];
    }

    private static List<PlanStart> scan(List<Vertex> vertices, List<Edge> edges, Point at) {
        for (Vertex vertex : vertices) {
            if (vertex.map.equals("L1")
                    && vertex.distance(at.x(), at.y()) < vertex.reach(SETTINGS.waypointDistance())) {
                return List.of(new PlanStart(vertex.index, OptionalInt.empty(), false));
            }
        }
        List<PlanStart> starts = new ArrayList<>();
        for (Edge edge : edges) {
            if (edge.entry.map.equals("L1") || edge.exit.map.equals("L1")) {
                test(edge, at.x(), at.y(), starts);
            }
        }
        return starts;
    }

    private static void test(Edge edge, double x, double y, List<PlanStart> starts) {
        Vertex entry = edge.entry;
        Vertex exit = edge.exit;
        double limit = SETTINGS.laneDistance();
        double widest = Math.max(entry.reach(limit), exit.reach(limit));
        double length = entry.distance(exit.x, exit.y);
        double unitX = (exit.x - entry.x) / length;
        double unitY = (exit.y - entry.y) / length;
        double along = (x - entry.x) * unitX + (y - entry.y) * unitY;
        boolean onLane = false;
        if (length < SETTINGS.minLaneLength()) {
            onLane = Math.min(entry.distance(x, y), exit.distance(x, y)) < widest;
        } else if (along < 0 || along > length) {
            Vertex end = along < 0 ? entry : exit;
            if (end.distance(x, y) < end.reach(limit)
                    && !starts.contains(new PlanStart(end.index, OptionalInt.empty(), true))) {
                starts.add(new PlanStart(end.index, OptionalInt.empty(), true));
            }
        } else {
            onLane = entry.distance(x - along * unitX, y - along * unitY)
                    < (Double.isNaN(entry.radius + exit.radius) ? limit : widest);
        }
        if (onLane) {
            starts.add(new PlanStart(exit.index, OptionalInt.of(edge.index), true));
        }
    }
}
