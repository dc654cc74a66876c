package io.github.navlab.geometry;

/** A rigid motion in SE(3) that maps body to world: world = rotation · body + position, in metres. */
public record Pose(Rotation rotation, Vector3 position) {
    public static final Pose IDENTITY = new Pose(Rotation.IDENTITY, Vector3.ZERO);

    public Vector3 apply(Vector3 body) {
        return rotation.apply(body).plus(position);
    }

    /** The pose reached by moving {@code step}, given in this pose's frame. */
    public Pose times(Pose step) {
        return new Pose(rotation.times(step.rotation), apply(step.position));
    }

    public Pose inverse() {
        Rotation back = rotation.inverse();
        return new Pose(back, back.apply(position).times(-1));
    }

    /** This pose seen from above: height, roll and pitch are dropped. */
    public PlanarPose toPlanar() {
        return new PlanarPose(position.x(), position.y(), rotation.yaw());
    }
}
