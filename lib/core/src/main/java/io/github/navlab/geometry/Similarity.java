package io.github.navlab.geometry;

/**
 * The transform p ↦ scale · rotation · p + translation. The scale is positive, so it never mirrors; with scale 1 it is
 * rigid. The translation is in metres.
 */
public record Similarity(double scale, Rotation rotation, Vector3 translation) {
    public static final Similarity IDENTITY = new Similarity(1, Rotation.IDENTITY, Vector3.ZERO);

    public Similarity {
        if (!(scale > 0) || Double.isInfinite(scale)) {
            throw new IllegalArgumentException("A scale must be positive and finite, not " + scale + ".");
        }
    }

    /** A transform of the floor: scaled, turned by {@code yaw} radians about the origin, then shifted. */
    public static Similarity planar(double scale, double yaw, Point shift) {
        return new Similarity(scale, Rotation.aboutZ(yaw), new Vector3(shift.x(), shift.y(), 0));
    }

    public Vector3 apply(Vector3 point) {
        return rotation.apply(point).times(scale).plus(translation);
    }

    /** Moves a point at height zero and drops the height it ends at. */
    public Point apply(Point point) {
        return apply(new Vector3(point.x(), point.y(), 0)).xy();
    }

    /** Moves a pose; the scale never touches its orientation. */
    public Pose apply(Pose pose) {
        return new Pose(rotation.times(pose.rotation()), apply(pose.position()));
    }

    /** Moves a pose on the floor; its yaw comes back between −π and π. */
    public PlanarPose apply(PlanarPose pose) {
        return apply(pose.toPose()).toPlanar();
    }

    /** The transform that applies {@code first}, then this. */
    public Similarity times(Similarity first) {
        return new Similarity(scale * first.scale, rotation.times(first.rotation), apply(first.translation));
    }

    public Similarity inverse() {
        Rotation back = rotation.inverse();
        return new Similarity(1 / scale, back, back.apply(translation).times(-1 / scale));
    }

    @Override
    public String toString() {
        return "scale " + Coordinates.number(scale) + ", yaw " + Coordinates.number(Math.toDegrees(rotation.yaw()))
                + "°, shift " + translation;
    }
}
