package io.github.navlab.geometry;

import io.github.navlab.core.UmeyamaSteps;
import java.util.List;

/**
 * The least-squares transform that puts source points on their targets, in space or in the plane. {@link UmeyamaSteps}
 * has the method.
 */
public final class Umeyama {
    private final UmeyamaSteps steps;
    private final Rotation rotation;

    private Umeyama(UmeyamaSteps steps, Rotation rotation) {
        this.steps = steps;
        this.rotation = rotation;
    }

    /** Fits in space; the lists have equal sizes. */
    public static Umeyama spatial(List<Vector3> source, List<Vector3> target) {
        UmeyamaSteps steps = UmeyamaSteps.of(source, target);
        return new Umeyama(steps, steps.rotation());
    }

    /** Fits in space, turning only about z, for systems that observe gravity. */
    public static Umeyama yawOnly(List<Vector3> source, List<Vector3> target) {
        UmeyamaSteps steps = UmeyamaSteps.of(source, target);
        return new Umeyama(steps, steps.yaw());
    }

    /** Fits in the plane. Unlike a spatial fit, it cannot fit a mirrored set by turning the floor over. */
    public static Umeyama planar(List<Point> source, List<Point> target) {
        return yawOnly(onTheFloor(source), onTheFloor(target));
    }

    /** The best rotation and translation. */
    public Similarity rigid() {
        return steps.transform(1, rotation);
    }

    /** The best scale, rotation and translation. Points that show no scale, as when they coincide, give scale 1. */
    public Similarity similarity() {
        return steps.transform(steps.scale(rotation), rotation);
    }

    /** The dimensions that the pairs span: 0 for one place, 1 for a line, about which no turn is observable, 2 or 3. */
    public int rank() {
        return steps.rank();
    }

    @Override
    public String toString() {
        return "Rigid fit: " + rigid() + "\nSimilarity fit: " + similarity();
    }

    private static List<Vector3> onTheFloor(List<Point> points) {
        return points.stream()
                .map(point -> new Vector3(point.x(), point.y(), 0))
                .toList();
    }
}
