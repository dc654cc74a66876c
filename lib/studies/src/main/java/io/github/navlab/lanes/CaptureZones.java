package io.github.navlab.lanes;

import io.github.navlab.geometry.Point;
import io.github.navlab.io.Progress;
import io.github.navlab.io.Text;
import io.github.navlab.result.Result;
import io.github.navlab.result.Summary;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.operation.overlayng.OverlayNG;
import org.locationtech.jts.operation.overlayng.OverlayNGRobust;

/**
 * Where on a level a pose is on no lane, on one, or on two that share no waypoint. A lane's zone is a rectangle that
 * reaches the lane distance to each side and stops at its ends. Closed lanes have none.
 */
public final class CaptureZones extends Result {
    private static final GeometryFactory SHAPES = new GeometryFactory();

    private final NavLevel level;
    private final MergeSettings settings;
    private final List<Geometry> zones = new ArrayList<>();
    private final List<Geometry> overlaps = new ArrayList<>();

    CaptureZones(NavLevel level, MergeSettings settings) {
        this.level = level;
        this.settings = settings;
        settings.requireLanesOf(level.graph);
        Map<Lane, Geometry> earlier = new HashMap<>();
        for (Lane lane : level.corridors()) {
            Progress.checkInterrupt();
            if (settings.laneDistance() > 0
                    && level.graph.lanesAt(lane.entry()).stream()
                            .anyMatch(way -> way.touches(lane.exit()) && !settings.isClosed(way))) {
                Geometry zone = rectangle(lane);
                for (Lane other : level.lanesNear(lane.segment(), 2 * settings.laneDistance())) {
                    if (earlier.containsKey(other) && !lane.sharesWaypointWith(other)) {
                        overlaps.add(OverlayNGRobust.overlay(zone, earlier.get(other), OverlayNG.INTERSECTION));
                    }
                }
                earlier.put(lane, zone);
                zones.add(zone);
            }
        }
        overlaps.removeIf(overlap -> overlap.getArea() < 1e-12);
    }

    public NavLevel level() {
        return level;
    }

    public MergeSettings settings() {
        return settings;
    }

    /** The corners of each corridor's rectangle, in metres. */
    public List<List<Point>> outlines() {
        return corners(zones);
    }

    /** The corners of each patch that two corridors without a shared waypoint both cover. Patches may overlap. */
    public List<List<Point>> ambiguousOutlines() {
        return corners(overlaps);
    }

    /** The floor on which at least one lane is eligible, in square metres. */
    public double area() {
        return area(zones);
    }

    /** The floor on which two lanes that share no waypoint are eligible, in square metres. */
    public double ambiguousArea() {
        return area(overlaps);
    }

    private Geometry rectangle(Lane lane) {
        Point side = new Point(-lane.direction().y(), lane.direction().x()).times(settings.laneDistance());
        Point from = lane.entry().position();
        Point to = lane.exit().position();
        return SHAPES.createPolygon(
                Stream.of(from.plus(side), to.plus(side), to.minus(side), from.minus(side), from.plus(side))
                        .map(corner -> new Coordinate(corner.x(), corner.y()))
                        .toArray(Coordinate[]::new));
    }

    private static double area(List<Geometry> shapes) {
        return shapes.isEmpty() ? 0 : OverlayNGRobust.union(shapes).getArea();
    }

    private static List<List<Point>> corners(List<Geometry> shapes) {
        return shapes.stream()
                .map(shape -> Arrays.stream(shape.getCoordinates())
                        .skip(1)
                        .map(corner -> new Point(corner.x, corner.y))
                        .toList())
                .toList();
    }

    @Override
    public List<Path> inputs() {
        return level.inputs();
    }

    @Override
    public Summary summary() {
        return new Summary(
                "At a lane distance of " + Words.given(settings.laneDistance()) + ", " + Text.measured(area())
                        + " m² of "
                        + Text.oneLine(level.name()) + " is on a lane, and "
                        + Text.measured(ambiguousArea()) + " m² of that is on two lanes.");
    }
}
