package io.github.navlab.core;

import io.github.navlab.geometry.Point;
import io.github.navlab.geometry.Segment;
import java.util.List;

/**
 * When a position is on a lane. For a point p and a lane from A to B,
 *
 * <pre>
 *   u = (p − A)·(B − A) / |B − A|²        where p lies along the lane; never clamped
 *   d = |(B − A) × (p − A)| / |B − A|     how far p is from the lane's line
 * </pre>
 *
 * The lane is <i>eligible</i> when 0 ≤ u ≤ 1 and d is at most the lane distance. A waypoint is eligible when it is at
 * most the waypoint distance away.
 *
 * <p>The two constants compute the same u and d, and differ only in rounding. That decides a point exactly on a limit,
 * so take all the facts about one point from one constant.
 */
public enum LaneRule {
    /** The formulas as they are written. */
    TEXTBOOK {
        @Override
        Projection measure(Segment lane, Point point) {
            return new Projection(lane.projectionFactor(point), lane.distanceToLine(point));
        }
    },

    /** Open-RMF's order of operations, which starts from the lane's unit vector. navlab's lane tools use this one. */
    OPEN_RMF {
        @Override
        Projection measure(Segment lane, Point point) {
            double length = lane.length();
            Point direction = lane.end().minus(lane.start());
            Point unit = new Point(direction.x() / length, direction.y() / length);
            Point offset = point.minus(lane.start());
            double along = offset.dot(unit);
            return new Projection(
                    along / length, offset.minus(unit.times(along)).length());
        }
    };

    /**
     * A point measured against a lane.
     *
     * @param factor u: 0 at the lane's start and 1 at its end
     * @param distanceToLine d: metres to the endless line through the lane
     */
    public record Projection(double factor, double distanceToLine) {
        /** Whether 0 ≤ u ≤ 1. */
        public boolean isInside() {
            return factor >= 0 && factor <= 1;
        }
    }

    abstract Projection measure(Segment lane, Point point);

    /**
     * u and d of a point.
     *
     * @throws IllegalArgumentException if the lane has length zero, as the lanes of a lift have
     */
    public Projection project(Segment lane, Point point) {
        Arguments.positive(lane.length(), "The length of lane");
        return measure(lane, point);
    }

    /** The least lane distance at which the lane is eligible. Infinite past either end, and at length zero. */
    public double threshold(Segment lane, Point point) {
        if (lane.length() == 0) {
            return Double.POSITIVE_INFINITY;
        }
        Projection projection = measure(lane, point);
        return projection.isInside() ? projection.distanceToLine() : Double.POSITIVE_INFINITY;
    }

    public boolean isEligible(Segment lane, Point point, double laneDistance) {
        Arguments.notNegative(laneDistance, "laneDistance");
        double threshold = threshold(lane, point);
        return Double.isFinite(threshold) && threshold <= laneDistance;
    }

    /** The same test for a waypoint, which is the same in both arithmetics. */
    public boolean isEligible(Point waypoint, Point point, double waypointDistance) {
        Arguments.notNegative(waypointDistance, "waypointDistance");
        return waypoint.distanceTo(point) <= waypointDistance;
    }

    /** The eligible lanes, in the order given. */
    public List<Segment> eligibleLanes(List<Segment> lanes, Point point, double laneDistance) {
        return lanes.stream()
                .filter(lane -> isEligible(lane, point, laneDistance))
                .toList();
    }

    /** The eligible waypoints, in the order given. */
    public List<Point> eligibleWaypoints(List<Point> waypoints, Point point, double waypointDistance) {
        return waypoints.stream()
                .filter(waypoint -> isEligible(waypoint, point, waypointDistance))
                .toList();
    }
}
