package io.github.navlab.view;

import static io.github.navlab.view.Presentation.finding;

import io.github.navlab.geometry.Point;
import io.github.navlab.geometry.Segment;
import io.github.navlab.lanes.CaptureZones;
import io.github.navlab.lanes.Lane;
import io.github.navlab.lanes.MergeSettings;
import io.github.navlab.lanes.NavLevel;
import io.github.navlab.lanes.Waypoint;
import java.awt.Color;
import java.awt.geom.Path2D;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Draws a level's lanes, waypoints and capture zones, as the background of a view from above. */
final class FloorPlan {
    private static final int MOST_LABELS = 12;
    private static final Color LANE = new Color(0x666666);

    private FloorPlan() {}

    /** The zones and the lanes, with arrows and names sized for {@code view}. */
    static Figure floor(String title, CaptureZones zones, Rectangle2D view) {
        Figure chart = blank(title, zones.level())
                .pen(new Color(0xCFE8F8))
                .area("zone of one lane", Shapes.all(zones.outlines().stream().map(Shapes::polygon)))
                .pen(new Color(0xF7D68F))
                .area(
                        "zone of two lanes",
                        Shapes.all(zones.ambiguousOutlines().stream().map(Shapes::polygon)));
        Path2D circles = Shapes.all(zones.level().waypoints().stream()
                .map(one -> Shapes.circle(
                        one.position(),
                        one.mergeRadius().orElse(zones.settings().waypointDistance())))
                .filter(circle -> circle.getWidth() > 0.004 * view.getWidth()));
        if (circles.getCurrentPoint() != null) {
            chart.pen(Palette.wash(Palette.GREEN)).area("zone of a waypoint", circles);
        }
        return lanes(chart, zones.level(), zones.settings(), view);
    }

    /** A long site gets a wider picture, and a flat one no more height than it needs. */
    static Figure blank(String title, NavLevel level) {
        Rectangle2D bounds = bounds(level);
        int width = bounds.getWidth() > 100 && bounds.getWidth() > 2 * bounds.getHeight() ? 1400 : 780;
        double height = 120 + (width - 220) * bounds.getHeight() / bounds.getWidth();
        return Figure.map(finding(title)).size(width, (int) Math.max(300, Math.min(620, height)));
    }

    static Figure lanes(Figure chart, NavLevel level, MergeSettings settings, Rectangle2D view) {
        Path2D open = new Path2D.Double();
        Path2D closed = new Path2D.Double();
        Set<List<Waypoint>> all = level.lanes().stream()
                .map(lane -> List.of(lane.entry(), lane.exit()))
                .collect(Collectors.toSet());
        for (Lane lane : level.lanes()) {
            Segment line = lane.segment();
            Path2D path = settings.isClosed(lane) ? closed : open;
            path.append(Shapes.line(List.of(line.start(), line.end())), false);
            if (lane.length() > 0 && !all.contains(List.of(lane.exit(), lane.entry()))) {
                path.append(arrowhead(line, 0.015 * view.getWidth()), false);
            }
        }
        chart.pen(LANE).outline("lane", open, 1);
        if (closed.getCurrentPoint() != null) {
            chart.pen(Palette.INK).outline("closed lane", closed, 3);
        }
        List<Point> waypoints =
                level.waypoints().stream().map(Waypoint::position).toList();
        return names(chart.marks("", LANE, waypoints, waypoints.size() > 60 ? 3 : 5), level, view);
    }

    static Rectangle2D bounds(NavLevel level) {
        return level.waypoints().stream()
                .map(waypoint -> around(waypoint.position(), 0.2))
                .reduce(Rectangle2D::createUnion)
                .orElseThrow();
    }

    static Rectangle2D around(Point centre, double reach) {
        return Shapes.box(centre, 2 * reach, 2 * reach);
    }

    private static Path2D arrowhead(Segment line, double length) {
        Point back = line.start().minus(line.end()).times(Math.min(0.25, length / line.length()));
        Point side = new Point(-back.y(), back.x()).times(0.45);
        Point tip = line.at(0.7);
        return Shapes.line(
                List.of(tip.plus(back).plus(side), tip, tip.plus(back).minus(side)));
    }

    /** Names as many waypoints in view as do not crowd each other. */
    private static Figure names(Figure chart, NavLevel level, Rectangle2D view) {
        List<Point> labelled = new ArrayList<>();
        for (Waypoint waypoint : level.waypoints()) {
            Point at = waypoint.position();
            Rectangle2D room =
                    Shapes.box(at, 0.4 * view.getWidth(), 0.1 * Math.max(view.getHeight(), 0.6 * view.getWidth()));
            if (!waypoint.name().isEmpty()
                    && view.contains(at.x(), at.y())
                    && labelled.size() < MOST_LABELS
                    && labelled.stream().noneMatch(other -> room.contains(other.x(), other.y()))) {
                labelled.add(at);
                chart.caption(waypoint.name(), at);
            }
        }
        return chart;
    }
}
