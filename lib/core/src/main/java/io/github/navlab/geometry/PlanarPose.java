package io.github.navlab.geometry;

/** A robot on the floor: x and y in metres, yaw in radians anticlockwise from +x. All three are finite. */
public record PlanarPose(double x, double y, double yaw) {
    public static final PlanarPose ORIGIN = new PlanarPose(0, 0, 0);

    public PlanarPose {
        if (!Double.isFinite(x) || !Double.isFinite(y) || !Double.isFinite(yaw)) {
            throw new IllegalArgumentException("A pose needs finite numbers, not " + Coordinates.text(x, y, yaw) + ".");
        }
    }

    /** The same direction as {@code angle}, in radians from −π to π. */
    public static double wrap(double angle) {
        return Math.IEEEremainder(angle, 2 * Math.PI);
    }

    public Point position() {
        return new Point(x, y);
    }

    /** Takes a point from the robot's frame to the world's. */
    public Point apply(Point local) {
        double cos = Math.cos(yaw);
        double sin = Math.sin(yaw);
        return new Point(x + cos * local.x() - sin * local.y(), y + sin * local.x() + cos * local.y());
    }

    /** The pose reached by moving {@code step}, given in this pose's frame; its yaw is wrapped. */
    public PlanarPose times(PlanarPose step) {
        Point reached = apply(step.position());
        return new PlanarPose(reached.x(), reached.y(), wrap(yaw + step.yaw));
    }

    public PlanarPose inverse() {
        return new PlanarPose(0, 0, -yaw).times(new PlanarPose(-x, -y, 0));
    }

    /** The same pose in space, at height zero. */
    public Pose toPose() {
        return new Pose(Rotation.aboutZ(yaw), new Vector3(x, y, 0));
    }

    @Override
    public String toString() {
        return Coordinates.text(x, y, yaw);
    }
}
