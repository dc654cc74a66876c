package io.github.navlab.geometry;

/** A position or displacement in the plane, in metres. Both coordinates are finite. */
public record Point(double x, double y) {
    public Point {
        if (!Double.isFinite(x) || !Double.isFinite(y)) {
            throw new IllegalArgumentException("A point needs finite coordinates, not (" + x + ", " + y + ").");
        }
    }

    public Point plus(Point other) {
        return new Point(x + other.x, y + other.y);
    }

    public Point minus(Point other) {
        return new Point(x - other.x, y - other.y);
    }

    public Point times(double factor) {
        return new Point(x * factor, y * factor);
    }

    public double dot(Point other) {
        return x * other.x + y * other.y;
    }

    /** The z component of the cross product: positive when {@code other} points to the left of this. */
    public double cross(Point other) {
        return x * other.y - y * other.x;
    }

    public double length() {
        return Math.sqrt(dot(this));
    }

    public double distanceTo(Point other) {
        return minus(other).length();
    }

    @Override
    public String toString() {
        return Coordinates.text(x, y);
    }
}
