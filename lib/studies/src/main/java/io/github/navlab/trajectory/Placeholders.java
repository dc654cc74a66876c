package io.github.navlab.trajectory;

import io.github.navlab.geometry.Vector3;

/** Tells real orientations from a constant that only fills the columns, such as {@code 0 0 0 1} beside GNSS positions. */
final class Placeholders {
    private static final int SAMPLE = 50;
    /** Measured orientations differ by more than this many radians. */
    private static final double CONSTANT = 1e-6;
    /** A robot that turns by less than this may really hold its orientation. */
    private static final double TURN = Math.toRadians(10);
    /** On a straight path, a smaller turn may be the drift of the other trajectory. */
    private static final double SHARP_TURN = Math.toRadians(75);
    /** A path turns if it strays from a line by this share of its extent. */
    static final double BEND = 0.05;

    private Placeholders() {}

    /** Whether {@code path} has real orientations; {@code other} holds the poses that pair with it. */
    static boolean areReal(Trajectory path, Trajectory other) {
        return path.hasOrientations() && !in(path, other);
    }

    /** Whether every orientation is the same, although the robot turns. */
    static boolean in(Trajectory path, Trajectory other) {
        if (!path.hasOrientations() || turns(path, CONSTANT)) {
            return false;
        }
        boolean straight = Aligner.isStraight(path.positions(), BEND);
        if (!turns(other, CONSTANT)) {
            return !straight && !Aligner.isStraight(other.positions(), BEND);
        }
        if (!straight) {
            return turns(other, TURN);
        }
        return turns(other, SHARP_TURN) || (path.rotation(0).angle() < CONSTANT && !setOffAlike(path, other));
    }

    /** Whether both bodies first move the same way, seen in their own frames. On a straight path nothing else shows. */
    static boolean setOffAlike(Trajectory path, Trajectory other) {
        return !(travel(path).dot(travel(other)) < Math.cos(TURN));
    }

    private static boolean turns(Trajectory path, double angle) {
        for (int i : PoseFilters.evenly(path.size(), SAMPLE)) {
            if (path.angle(0, i) > angle) {
                return true;
            }
        }
        return false;
    }

    /** The direction of the first fifth of the path, in the body frame. */
    private static Vector3 travel(Trajectory path) {
        Vector3 step = path.rotation(0).inverse().apply(path.displacement(0, (path.size() + 3) / 5));
        return step.times(1 / step.length());
    }
}
