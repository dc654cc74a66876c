package io.github.navlab.view;

import io.github.navlab.geometry.Point;
import io.github.navlab.geometry.Segment;
import io.github.navlab.lanes.CaptureZones;
import io.github.navlab.lanes.FrameFit;
import io.github.navlab.lanes.GraphAudit;
import io.github.navlab.lanes.GraphFinding;
import io.github.navlab.lanes.Hotspot;
import io.github.navlab.lanes.Lane;
import io.github.navlab.lanes.LaneProjection;
import io.github.navlab.lanes.LogDiagnosis;
import io.github.navlab.lanes.MergeSettings;
import io.github.navlab.lanes.NavLevel;
import io.github.navlab.lanes.PoseCause;
import io.github.navlab.lanes.PoseDiagnosis;
import io.github.navlab.lanes.Waypoint;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.awt.Color;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Path2D;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Views from above of a navigation graph, its capture zones and poses. {@code plot} shows one level; these, the others. */
public final class FloorCharts {
    private static final int MOST_LABELS = 12;
    private static final int MOST_LEVELS = 12;

    private FloorCharts() {}

    /** The floor chart of each level of the log but the one that {@code plot} shows, up to twelve. */
    public static List<Figure> ofOtherLevels(LogDiagnosis log) {
        return log.frames().stream()
                .map(FrameFit::level)
                .filter(level -> !level.name().equals(mainLevel(log).name()))
                .limit(MOST_LEVELS)
                .map(level -> poses(log, level))
                .toList();
    }

    /** The chart of each level of the graph but the one that {@code plot} shows, up to twelve. */
    public static List<Figure> ofOtherLevels(GraphAudit audit) {
        return audit.graph().levels().stream()
                .filter(level -> !level.name().equals(mainLevel(audit).name()))
                .limit(MOST_LEVELS)
                .map(level -> findings(audit, level))
                .toList();
    }

    static NavLevel mainLevel(LogDiagnosis log) {
        return Stream.of(
                        log.frames().stream().filter(FrameFit::isMismatch).map(FrameFit::level),
                        log.hotspots().stream().map(spot -> log.graph().level(spot.level())),
                        log.frames().stream().map(FrameFit::level),
                        log.graph().levels().stream())
                .flatMap(Function.identity())
                .findFirst()
                .orElseThrow();
    }

    static NavLevel mainLevel(GraphAudit audit) {
        return audit.problems().stream()
                .filter(one -> one.place().isPresent())
                .findFirst()
                .map(one -> audit.graph().level(one.level()))
                .orElse(audit.graph().levels().get(0));
    }

    static Figure graph(NavLevel level) {
        return lanes(blank(level.toString(), level), level, MergeSettings.defaults(), bounds(level));
    }

    static Figure zones(CaptureZones zones) {
        return floor(zones.toString(), zones, bounds(zones.level()));
    }

    static Figure pose(PoseDiagnosis pose) {
        NavLevel level = pose.level().orElse(pose.graph().levels().get(0));
        Point at = pose.position();
        List<LaneProjection> near = pose.nearestLanes();
        double reach = Math.max(
                1.2,
                Math.max(
                        3 * pose.settings().laneDistance(),
                        near.isEmpty() ? 10 : 1.5 * near.get(0).distance()));
        Rectangle2D view = bounds(level).createIntersection(around(at, reach));
        view = view.isEmpty() ? around(at, reach) : view.createUnion(around(at, 0.3 * reach));
        Figure chart = floor(pose.finding(), level.zones(pose.settings()), view).size(780, 440);
        for (LaneProjection one : near.subList(0, Math.min(1, near.size()))) {
            Point foot = one.lane().segment().nearestTo(at);
            chart.pen(Palette.INK)
                    .dashed("to the nearest lane", new double[] {at.x(), foot.x()}, new double[] {at.y(), foot.y()});
        }
        return show(chart.pen(Palette.RED).dots("pose", new double[] {at.x()}, new double[] {at.y()}, 11), view);
    }

    static Figure poses(LogDiagnosis log, NavLevel level) {
        String title = log.frames().size() > 1
                ? "Level " + level.name() + " of a log that is " + log.finding()
                : log.finding();
        return scatter(floor(title, level.zones(log.settings()), bounds(level)), log, level, 4);
    }

    static Figure worstPlace(LogDiagnosis log) {
        NavLevel level = mainLevel(log);
        Optional<Hotspot> worst = log.hotspots().stream()
                .filter(spot -> spot.level().equals(level.name()))
                .findFirst();
        Point centre =
                worst.map(Hotspot::centre).orElse(log.position(log.sweep().lastLost()));
        String title = worst.map(spot -> "The worst place: " + spot)
                .orElse("No place on a known level has a fault; this is the pose that is hardest to place");
        Rectangle2D view = around(centre, Math.max(3, 4 * log.settings().laneDistance()));
        return show(scatter(floor(title, level.zones(log.settings()), view).size(780, 440), log, level, 6), view);
    }

    static Figure frame(FrameFit fit) {
        String title = fit.toString().lines().findFirst().orElse("");
        Figure chart = lanes(Figure.map(title), fit.level(), MergeSettings.defaults(), bounds(fit.level()));
        dots(chart, "as reported", Palette.RED, fit.sample(), 5);
        return fit.isMismatch()
                ? dots(
                        chart,
                        fit.isDecided() ? "in the graph's frame" : "one of the fits",
                        Palette.BLUE,
                        fit.sample().stream().map(fit::corrected).toList(),
                        5)
                : chart;
    }

    static Figure findings(GraphAudit audit, NavLevel level) {
        Figure chart = floor(
                (audit.graph().levels().size() > 1 ? "Level " + level.name() + ". " : "") + audit.finding(),
                level.zones(audit.settings()),
                bounds(level));
        List<GraphFinding.Kind> gravestLast = Arrays.stream(GraphFinding.Kind.values())
                .sorted(Comparator.reverseOrder())
                .toList();
        for (GraphFinding.Kind kind : gravestLast) {
            Color colour = switch (kind) {
                case DISCONNECTED -> Palette.RED;
                case LOOKS_JOINED -> Palette.PURPLE;
                case PARALLEL_LANES -> Palette.ORANGE;
                case ZERO_LENGTH_LANE -> Palette.GREEN;
                default -> Palette.BLUE;
            };
            List<Point> places = audit.findings(kind).stream()
                    .filter(one -> one.level().equals(level.name()))
                    .flatMap(one -> one.place().stream())
                    .toList();
            dots(chart, kind.toString(), colour, places, kind == GraphFinding.Kind.BLIND_WEDGE ? 6 : 9);
        }
        return chart;
    }

    /** Faults come last, so that they lie on top. Poses on an unknown level are drawn where their numbers put them. */
    private static Figure scatter(Figure chart, LogDiagnosis log, NavLevel level, double diameter) {
        Map<PoseCause, IntArrayList> members =
                new TreeMap<>(Comparator.comparing(PoseCause::isFault).thenComparing(Comparator.naturalOrder()));
        for (int i = 0; i < log.log().size(); i++) {
            if (log.cause(i) == PoseCause.UNKNOWN_MAP || log.level(i).equals(level.name())) {
                members.computeIfAbsent(log.cause(i), cause -> new IntArrayList())
                        .add(i);
            }
        }
        members.forEach((cause, poses) -> chart.pen(colour(cause))
                .dots(
                        cause.toString(),
                        poses.intStream().mapToDouble(i -> log.position(i).x()).toArray(),
                        poses.intStream().mapToDouble(i -> log.position(i).y()).toArray(),
                        (log.log().size() < 50 ? 8 : diameter) - (cause.isFault() ? -1 : 1)));
        return chart;
    }

    private static Figure floor(String title, CaptureZones zones, Rectangle2D view) {
        Figure chart = blank(title, zones.level())
                .pen(new Color(0xCFE8F8))
                .area("zone of one lane", polygons(zones.outlines()))
                .pen(new Color(0xF7D68F))
                .area("zone of two lanes", polygons(zones.ambiguousOutlines()));
        Path2D circles = new Path2D.Double();
        for (Waypoint waypoint : zones.level().waypoints()) {
            double radius = waypoint.mergeRadius().orElse(zones.settings().waypointDistance());
            if (radius > 0.002 * view.getWidth()) {
                circles.append(
                        new Ellipse2D.Double(
                                waypoint.position().x() - radius,
                                waypoint.position().y() - radius,
                                2 * radius,
                                2 * radius),
                        false);
            }
        }
        if (circles.getCurrentPoint() != null) {
            chart.pen(Palette.wash(Palette.GREEN)).area("zone of a waypoint", circles);
        }
        return lanes(chart, zones.level(), zones.settings(), view);
    }

    /** A long site gets a wider picture, and a flat one no more height than it needs. */
    private static Figure blank(String title, NavLevel level) {
        Rectangle2D bounds = bounds(level);
        int width = bounds.getWidth() > 100 && bounds.getWidth() > 2 * bounds.getHeight() ? 1400 : 780;
        return Figure.map(title).size(width, (int)
                Math.max(300, Math.min(620, 120 + (width - 220) * bounds.getHeight() / bounds.getWidth())));
    }

    private static Figure lanes(Figure chart, NavLevel level, MergeSettings settings, Rectangle2D view) {
        Path2D open = new Path2D.Double();
        Path2D closed = new Path2D.Double();
        Set<List<Waypoint>> all = level.lanes().stream()
                .map(lane -> List.of(lane.entry(), lane.exit()))
                .collect(Collectors.toSet());
        for (Lane lane : level.lanes()) {
            Segment line = lane.segment();
            Path2D path = settings.isClosed(lane) ? closed : open;
            trace(path, List.of(line.start(), line.end()));
            if (lane.length() > 0 && !all.contains(List.of(lane.exit(), lane.entry()))) {
                Point back =
                        line.start().minus(line.end()).times(Math.min(0.25, 0.015 * view.getWidth() / lane.length()));
                Point side = new Point(-back.y(), back.x()).times(0.45);
                Point tip = line.at(0.7);
                trace(
                        path,
                        List.of(tip.plus(back).plus(side), tip, tip.plus(back).minus(side)));
            }
        }
        chart.pen(new Color(0x666666)).outline("lane", open, 1);
        if (closed.getCurrentPoint() != null) {
            chart.pen(Palette.INK).outline("closed lane", closed, 3);
        }
        dots(
                chart,
                "",
                new Color(0x666666),
                level.waypoints().stream().map(Waypoint::position).toList(),
                level.waypoints().size() > 60 ? 3 : 5);
        List<Waypoint> named = level.waypoints().stream()
                .filter(one -> !one.name().isEmpty()
                        && view.contains(one.position().x(), one.position().y()))
                .toList();
        List<Point> labelled = new ArrayList<>();
        for (Waypoint waypoint : named) {
            Point at = waypoint.position();
            boolean clear = labelled.stream()
                    .noneMatch(other -> Math.abs(other.x() - at.x()) < 0.2 * view.getWidth()
                            && Math.abs(other.y() - at.y()) < 0.05 * Math.max(view.getHeight(), 0.6 * view.getWidth()));
            if (clear && labelled.size() < MOST_LABELS) {
                labelled.add(at);
                chart.caption(waypoint.name(), at);
            }
        }
        return chart;
    }

    static Figure dots(Figure chart, String name, Color colour, List<Point> points, double diameter) {
        return points.isEmpty()
                ? chart
                : chart.pen(colour)
                        .dots(
                                name,
                                points.stream().mapToDouble(Point::x).toArray(),
                                points.stream().mapToDouble(Point::y).toArray(),
                                diameter);
    }

    private static Color colour(PoseCause cause) {
        return switch (cause) {
            case ON_LANE -> Palette.BLUE;
            case ON_WAYPOINT -> Palette.GREEN;
            case AMBIGUOUS -> Palette.ORANGE;
            case LATERAL_OFFSET -> Palette.RED;
            case BEYOND_ENDPOINT -> Palette.PURPLE;
            case CLOSED_LANE -> Palette.INK;
            case UNKNOWN_MAP, FRAME_MISMATCH -> Palette.GREY;
        };
    }

    private static Path2D polygons(List<List<Point>> outlines) {
        Path2D path = new Path2D.Double(Path2D.WIND_NON_ZERO);
        for (List<Point> outline : outlines) {
            trace(path, outline);
            path.closePath();
        }
        return path;
    }

    private static void trace(Path2D path, List<Point> points) {
        path.moveTo(points.get(0).x(), points.get(0).y());
        points.stream().skip(1).forEach(point -> path.lineTo(point.x(), point.y()));
    }

    private static Figure show(Figure chart, Rectangle2D view) {
        return chart.window(view.getMinX(), view.getMaxX(), view.getMinY(), view.getMaxY());
    }

    private static Rectangle2D bounds(NavLevel level) {
        return level.waypoints().stream()
                .map(waypoint -> around(waypoint.position(), 0.2))
                .reduce(Rectangle2D::createUnion)
                .orElseThrow();
    }

    private static Rectangle2D around(Point centre, double reach) {
        return new Rectangle2D.Double(centre.x() - reach, centre.y() - reach, 2 * reach, 2 * reach);
    }
}
