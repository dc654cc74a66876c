package io.github.navlab.health;

import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.geometry.Point;
import io.github.navlab.geometry.Pose;
import io.github.navlab.geometry.Rotation;
import io.github.navlab.maps.OccupancyMap;
import io.github.navlab.recording.ScanMessage;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The returns of one scan, seen from above: metres from the robot's reported position, along the map's axes. An
 * <em>offset</em> turns them about that position by its yaw, and then moves them by its x and y.
 */
final class Returns {
    /** A return agrees with the map if the centre of an occupied cell is this near, in metres. */
    static final double AGREEMENT_DISTANCE = 0.1;
    /** Neighbouring ranges that differ by less than this share lie on one surface. */
    private static final double SAME_SURFACE = 0.1;

    final PlanarPose robot;
    final Point sensor;
    final double[] x;
    final double[] y;
    final int size;

    /** Takes the ranges from {@code rangeMin} up to, but without, {@code rangeMax}. Both poses are in the map's frame. */
    Returns(ScanMessage scan, Pose sensorPose, PlanarPose robot) {
        this.robot = robot;
        sensor = sensorPose.position().xy().minus(robot.position());
        x = new double[scan.ranges.length];
        y = new double[scan.ranges.length];
        Rotation turn = sensorPose.rotation();
        // Each beam's direction is the one before it, turned by the increment: no sine for each beam.
        double cos = Math.cos(scan.angleMin);
        double sin = Math.sin(scan.angleMin);
        double stepCos = Math.cos(scan.angleIncrement);
        double stepSin = Math.sin(scan.angleIncrement);
        int count = 0;
        for (float range : scan.ranges) {
            if (range >= scan.rangeMin && range < scan.rangeMax && Double.isFinite(range + cos)) {
                x[count] = sensor.x() + range * (turn.get(0, 0) * cos + turn.get(0, 1) * sin);
                y[count++] = sensor.y() + range * (turn.get(1, 0) * cos + turn.get(1, 1) * sin);
            }
            double nextCos = cos * stepCos - sin * stepSin;
            sin = sin * stepCos + cos * stepSin;
            cos = nextCos;
        }
        size = count;
    }

    /** The share of the returns that agree with the map, once the offset is applied. */
    double agreement(OccupancyMap map, PlanarPose offset) {
        double cos = Math.cos(offset.yaw());
        double sin = Math.sin(offset.yaw());
        double left = robot.x() + offset.x();
        double bottom = robot.y() + offset.y();
        int agreeing = 0;
        for (int i = 0; i < size; i++) {
            agreeing += agrees(map, left + cos * x[i] - sin * y[i], bottom + sin * x[i] + cos * y[i]) ? 1 : 0;
        }
        return (double) agreeing / size;
    }

    /** Whether a return beside this one has about the same range. A lone return may be a reflection, or noise. */
    boolean isOnSurface(int index) {
        double range = range(index);
        return (index > 0 && Math.abs(range(index - 1) - range) < SAME_SURFACE * range)
                || (index + 1 < size && Math.abs(range(index + 1) - range) < SAME_SURFACE * range);
    }

    /** The returns in the map's frame, once the offset is applied. */
    List<Point> points(PlanarPose offset) {
        return IntStream.range(0, size)
                .mapToObj(i -> offset.apply(new Point(x[i], y[i])).plus(robot.position()))
                .toList();
    }

    private double range(int index) {
        return new Point(x[index], y[index]).distanceTo(sensor);
    }

    private static boolean agrees(OccupancyMap map, double x, double y) {
        // In cells, counted so that their centres are whole numbers.
        double column = (x - map.origin().x()) / map.resolution() - 0.5;
        double row = (y - map.origin().y()) / map.resolution() - 0.5;
        double reach = AGREEMENT_DISTANCE / map.resolution();
        if (!(column >= -reach && row >= -reach && column < map.width() + reach && row < map.height() + reach)) {
            return false;
        }
        int firstColumn = (int) (column - reach);
        int lastColumn = (int) (column + reach);
        for (int j = (int) (row - reach); j <= (int) (row + reach); j++) {
            for (int i = firstColumn; i <= lastColumn; i++) {
                if (map.occupancy(i, j) == OccupancyMap.OCCUPIED
                        && (i - column) * (i - column) + (j - row) * (j - row) <= reach * reach) {
                    return true;
                }
            }
        }
        return false;
    }
}
