package io.github.navlab.geometry;

/**
 * The straight piece from {@code start} to {@code end}, in metres. The ends may be equal, as they are for the lanes of
 * a lift; such a segment has a distance to a point, but no line to project onto.
 */
public record Segment(Point start, Point end) {
    public double length() {
        return start.distanceTo(end);
    }

    /**
     * Where the foot of {@code point} lies along the line: 0 at the start, 1 at the end, and never clamped.
     *
     * @throws IllegalArgumentException if the ends are equal
     */
    public double projectionFactor(Point point) {
        Point direction = direction();
        return point.minus(start).dot(direction) / direction.dot(direction);
    }

    /**
     * The perpendicular distance to the endless line through both ends.
     *
     * @throws IllegalArgumentException if the ends are equal
     */
    public double distanceToLine(Point point) {
        return Math.abs(direction().cross(point.minus(start))) / length();
    }

    /** The point at a projection factor, which may lie beyond the ends. */
    public Point at(double factor) {
        return start.plus(end.minus(start).times(factor));
    }

    /** The nearest point of the segment, ends included. */
    public Point nearestTo(Point point) {
        double factor = length() == 0 ? 0 : projectionFactor(point);
        return factor >= 1 ? end : at(Math.max(0, factor));
    }

    /** The distance to the segment, ends included. */
    public double distanceTo(Point point) {
        return point.distanceTo(nearestTo(point));
    }

    private Point direction() {
        if (length() == 0) {
            throw new IllegalArgumentException("Both ends are at " + start
                    + ", so there is no line to project onto. Use the distance to that point.");
        }
        return end.minus(start);
    }
}
