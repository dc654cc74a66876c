package io.github.navlab.recording.writing;

import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.geometry.Point;
import io.github.navlab.geometry.Segment;
import io.github.navlab.maps.OccupancyMap;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Exact walls for a laser to hit, and maps of them. The first outline is the floor; the others stand on it. */
public final class SimulatedSite {
    /** Where the occupied cells lie: from and to so many cells behind the true surface, and how rough their front is. */
    public enum Drawing {
        SOLID(0, 4, 0),
        THIN(-0.55, 0.55, 0),
        ROUGH(-1, 1.5, 0.4);

        private final double from;
        private final double to;
        private final double roughness;

        Drawing(double from, double to, double roughness) {
            this.from = from;
            this.to = to;
            this.roughness = roughness;
        }
    }

    private final List<Segment> walls = new ArrayList<>();
    /** The site's own frame in the map's. */
    public final PlanarPose place;

    public SimulatedSite(PlanarPose place) {
        this.place = place;
    }

    /** A hall of 16 m by 10 m with a recess and three pillars. The ellipse of {@link SimulatedRun#loop} is free. */
    public static SimulatedSite hall(PlanarPose place) {
        return new SimulatedSite(place)
                .outline(-8, -5, 8, -5, 8, 2, 6.5, 2, 6.5, 5, -8, 5)
                .box(-2, -0.5, -1.5, 0)
                .box(1, 0, 2.2, 0.8)
                .box(-7, 3, -6.6, 3.4);
    }

    public SimulatedSite box(double left, double bottom, double right, double top) {
        return outline(left, bottom, right, bottom, right, top, left, top);
    }

    /** Adds a closed outline through the corners x, y, x, y… */
    public SimulatedSite outline(double... corners) {
        for (int i = 0; i < corners.length; i += 2) {
            int next = (i + 2) % corners.length;
            walls.add(new Segment(
                    place.apply(new Point(corners[i], corners[i + 1])),
                    place.apply(new Point(corners[next], corners[next + 1]))));
        }
        return this;
    }

    public OccupancyMap map(Drawing drawing, double resolution) {
        var xs = walls.stream().mapToDouble(wall -> wall.start().x()).summaryStatistics();
        var ys = walls.stream().mapToDouble(wall -> wall.start().y()).summaryStatistics();
        // A solid wall along an axis begins at the edge of a cell, and any other wall at the centre.
        double margin = (drawing == Drawing.SOLID ? 10 : 10.5) * resolution;
        Point origin = new Point(xs.getMin() - margin, ys.getMin() - margin);
        Random random = new Random(1);
        int width = (int) ((xs.getMax() - xs.getMin()) / resolution) + 21;
        int height = (int) ((ys.getMax() - ys.getMin()) / resolution) + 21;
        return OccupancyMap.of(width, height, resolution, origin, (column, row) -> {
            double behind =
                    behindSurface(origin.plus(new Point(column + 0.5, row + 0.5).times(resolution))) / resolution;
            return behind < drawing.from + drawing.roughness * (2 * random.nextDouble() - 1)
                    ? OccupancyMap.FREE
                    : behind <= drawing.to ? OccupancyMap.OCCUPIED : OccupancyMap.UNKNOWN;
        });
    }

    /** The distance to the first wall in a direction; infinite if there is none. */
    public double range(Point from, double direction) {
        Point beam = new Point(StrictMath.cos(direction), StrictMath.sin(direction));
        double nearest = Double.POSITIVE_INFINITY;
        for (Segment wall : walls) {
            nearest = Math.min(nearest, hit(wall, from, beam));
        }
        return nearest;
    }

    private double behindSurface(Point point) {
        Point anyWay = new Point(0.8, 0.6001);
        double nearest = Double.POSITIVE_INFINITY;
        boolean onFloor = false;
        for (Segment wall : walls) {
            nearest = Math.min(nearest, wall.distanceTo(point));
            onFloor ^= Double.isFinite(hit(wall, point, anyWay));
        }
        return onFloor ? -nearest : nearest;
    }

    private static double hit(Segment wall, Point from, Point beam) {
        Point along = wall.end().minus(wall.start());
        Point toWall = wall.start().minus(from);
        double range = toWall.cross(along) / beam.cross(along);
        double share = toWall.cross(beam) / beam.cross(along);
        return range > 0 && share >= 0 && share <= 1 ? range : Double.POSITIVE_INFINITY;
    }
}
