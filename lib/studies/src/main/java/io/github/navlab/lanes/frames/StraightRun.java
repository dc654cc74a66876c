package io.github.navlab.lanes.frames;

import io.github.navlab.geometry.Point;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;

/**
 * Points that lie along one line, as those of a robot on a lane do.
 *
 * @param anchor the middle one, moved onto the line
 * @param direction of unit length
 */
record StraightRun(Point anchor, Point direction, int size) {
    private static final int MOST_RUNS = 4;
    private static final int FEWEST_POINTS = 3;

    /** The lines that the most points are within {@code tolerance} of, best first. The points need no order. */
    static List<StraightRun> among(List<Point> points, double tolerance) {
        List<Point> left = new ArrayList<>(points);
        List<StraightRun> runs = new ArrayList<>();
        while (runs.size() < MOST_RUNS) {
            List<Point> members = longest(left, tolerance);
            if (members.size() < FEWEST_POINTS) {
                break;
            }
            runs.add(through(members));
            left.removeAll(new HashSet<>(members));
        }
        return runs;
    }

    private static List<Point> longest(List<Point> points, double tolerance) {
        double[] xs = points.stream().mapToDouble(Point::x).toArray();
        double[] ys = points.stream().mapToDouble(Point::y).toArray();
        List<Point> best = List.of();
        for (int i = 0; i < xs.length; i++) {
            for (int j = i + 1; j < xs.length; j += 1 + (j - i) / 16) {
                Point origin = points.get(i);
                Point along = points.get(j).minus(origin);
                double width = tolerance * along.length();
                int count = 0;
                for (int k = 0; k < xs.length; k++) {
                    count += Math.abs(along.x() * (ys[k] - ys[i]) - along.y() * (xs[k] - xs[i])) < width ? 1 : 0;
                }
                if (count > best.size()) {
                    best = points.stream()
                            .filter(point -> Math.abs(along.cross(point.minus(origin))) < width)
                            .toList();
                }
            }
        }
        return best;
    }

    private static StraightRun through(List<Point> members) {
        Point mean = members.stream().reduce(new Point(0, 0), Point::plus).times(1.0 / members.size());
        // Squaring each offset as a complex number makes opposite directions agree.
        Point doubled = members.stream()
                .map(point -> point.minus(mean))
                .map(arm -> new Point(arm.x() * arm.x() - arm.y() * arm.y(), 2 * arm.x() * arm.y()))
                .reduce(new Point(0, 0), Point::plus);
        double angle = Math.atan2(doubled.y(), doubled.x()) / 2;
        Point direction = new Point(Math.cos(angle), Math.sin(angle));
        double middle = Quantile.of(
                members.stream()
                        .mapToDouble(point -> point.minus(mean).dot(direction))
                        .toArray(),
                0.5);
        return new StraightRun(mean.plus(direction.times(middle)), direction, members.size());
    }
}
