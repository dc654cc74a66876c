package io.github.navlab.view;

import io.github.navlab.geometry.Point;
import io.github.navlab.geometry.Segment;
import io.github.navlab.lanes.CaptureZones;
import io.github.navlab.lanes.Lane;
import io.github.navlab.lanes.LevelPlan;
import io.github.navlab.lanes.MergeSettings;
import io.github.navlab.lanes.NavLevel;
import io.github.navlab.lanes.Waypoint;
import java.awt.Color;
import java.awt.geom.Path2D;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** Draws a level from above. Its plan and capture zones go under the poses; its lanes and names go over them. */
final class FloorPlan {
    private static final int MOST_LABELS = 16;

    /** A line of more points would be thinned. */
    private static final int LANES_A_LINE = 1000;

    private static final Color LANE = new Color(0x333333);

    private FloorPlan() {}

    /** The plan and the zones, for a chart that shows {@code view}. */
    static Figure ground(String title, CaptureZones zones, Rectangle2D view) {
        Figure chart = ground(title, zones.level(), view)
                .pen(new Color(0x56, 0xB4, 0xE9, 70))
                .area("zone of one lane", Shapes.all(zones.outlines().stream().map(Shapes::polygon)));
        if (!zones.ambiguousOutlines().isEmpty()) {
            chart.pen(new Color(0xF7D68F))
                    .area(
                            "zone of two lanes",
                            Shapes.all(zones.ambiguousOutlines().stream().map(Shapes::polygon)));
        }
        Path2D circles = Shapes.all(zones.level().waypoints().stream()
                .map(one -> Shapes.circle(
                        one.position(),
                        one.mergeRadius().orElse(zones.settings().waypointDistance())))
                .filter(circle -> circle.getWidth() > 0.004 * view.getWidth()));
        return circles.getCurrentPoint() == null
                ? chart
                : chart.pen(Palette.wash(Palette.GREEN)).area("zone of a waypoint", circles);
    }

    /** The plan alone. A long site gets a wider picture, and a flat one no more height than it needs. */
    static Figure ground(String title, NavLevel level, Rectangle2D view) {
        int width = view.getWidth() > 100 && view.getWidth() > 2 * view.getHeight() ? 1400 : 780;
        double height = 150 + (width - 100) * view.getHeight() / view.getWidth();
        Figure chart =
                Figure.map(title.replaceFirst("\\.$", "")).size(width, (int) Math.max(300, Math.min(680, height)));
        // Equal scales show more than the view, to its sides or above and below it.
        Rectangle2D shown = around(
                new Point(view.getCenterX(), view.getCenterY()), 1.2 * Math.max(view.getWidth(), view.getHeight()));
        return Backdrop.under(
                chart, level.plan(), shown.createIntersection(bounds(level).createUnion(view)));
    }

    /** The lanes, waypoints and names, with arrows and names sized for {@code view}. */
    static Figure lanes(Figure chart, NavLevel level, MergeSettings settings, Rectangle2D view) {
        Set<List<Waypoint>> all = level.lanes().stream()
                .map(lane -> List.of(lane.entry(), lane.exit()))
                .collect(Collectors.toSet());
        List<List<Point>> open = new ArrayList<>();
        List<List<Point>> closed = new ArrayList<>();
        for (Lane lane : level.lanes()) {
            List<List<Point>> strokes = settings.isClosed(lane) ? closed : open;
            strokes.add(List.of(lane.entry().position(), lane.exit().position()));
            if (lane.length() > 0 && !all.contains(List.of(lane.exit(), lane.entry()))) {
                strokes.add(arrowhead(lane.segment(), 0.015 * view.getWidth()));
            }
        }
        strokes(chart, "lane", open, 1);
        strokes(chart, "closed lane", closed, 3);
        List<Point> waypoints =
                level.waypoints().stream().map(Waypoint::position).toList();
        return names(chart.marks("", LANE, waypoints, waypoints.size() > 60 ? 3 : 5), level, view);
    }

    /** As lines of the chart, since only those lie over its dots. A NaN separates them. */
    private static void strokes(Figure chart, String name, List<List<Point>> strokes, float width) {
        for (int from = 0; from < strokes.size(); from += LANES_A_LINE) {
            List<List<Point>> some = strokes.subList(from, Math.min(strokes.size(), from + LANES_A_LINE));
            Function<ToDoubleFunction<Point>, double[]> along = axis -> some.stream()
                    .flatMapToDouble(stroke ->
                            DoubleStream.concat(stroke.stream().mapToDouble(axis), DoubleStream.of(Double.NaN)))
                    .toArray();
            chart.pen(LANE).stroked(name, along.apply(Point::x), along.apply(Point::y), Canvas.solid(width));
        }
    }

    /** Around the waypoints and the walls, with room for the plan. */
    static Rectangle2D bounds(NavLevel level) {
        LevelPlan plan = level.plan();
        double margin = plan.drawing().isPresent() || plan.robotMap().isPresent() ? 3.5 : 0.2;
        return Stream.concat(
                        level.waypoints().stream().map(waypoint -> around(waypoint.position(), margin)),
                        plan.walls().stream()
                                .flatMap(wall -> Stream.of(around(wall.start(), 0.2), around(wall.end(), 0.2))))
                .reduce(Rectangle2D::createUnion)
                .orElseThrow();
    }

    static Rectangle2D around(Point centre, double reach) {
        return Shapes.box(centre, 2 * reach, 2 * reach);
    }

    private static List<Point> arrowhead(Segment line, double length) {
        Point back = line.start().minus(line.end()).times(Math.min(0.25, length / line.length()));
        Point side = new Point(-back.y(), back.x()).times(0.45);
        Point tip = line.at(0.7);
        return List.of(tip.plus(back).plus(side), tip, tip.plus(back).minus(side));
    }

    /** Names as many waypoints in view as do not crowd each other, chargers first. */
    private static Figure names(Figure chart, NavLevel level, Rectangle2D view) {
        double pixel =
                Math.max(view.getWidth() / (chart.getWidth() - 100), view.getHeight() / (chart.getHeight() - 150));
        List<Rectangle2D> taken = new ArrayList<>();
        for (Waypoint waypoint : level.waypoints().stream()
                .sorted(Comparator.comparing(one -> !one.isCharger()))
                .toList()) {
            Point at = waypoint.position();
            Rectangle2D room = new Rectangle2D.Double(
                    at.x(), at.y(), (30 + 8 * waypoint.name().length()) * pixel, 30 * pixel);
            if (!waypoint.name().isEmpty()
                    && view.contains(at.x(), at.y())
                    && taken.size() < MOST_LABELS
                    && taken.stream().noneMatch(room::intersects)) {
                taken.add(room);
                chart.label(waypoint.name(), at);
            }
        }
        return chart;
    }
}
