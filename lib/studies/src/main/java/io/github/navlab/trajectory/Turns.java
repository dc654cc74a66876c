package io.github.navlab.trajectory;

import io.github.navlab.geometry.Rotation;
import io.github.navlab.geometry.Vector3;

/** Rotations from and to the three numbers that files and URDF use for them, in radians. */
final class Turns {
    /** With the x axis this near to upright, roll and yaw turn about one line, and all of the turn counts as roll. */
    private static final double UPRIGHT = 1e-4;

    private Turns() {}

    /** Rz·Ry·Rx, as in URDF. */
    static Rotation ofRollPitchYaw(double roll, double pitch, double yaw) {
        return Rotation.aboutZ(yaw).times(Rotation.aboutY(pitch)).times(Rotation.aboutX(roll));
    }

    static Vector3 rollPitchYaw(Rotation r) {
        double yaw = Math.hypot(r.get(0, 0), r.get(1, 0)) < UPRIGHT ? 0 : r.yaw();
        Rotation tilt = Rotation.aboutZ(-yaw).times(r);
        return new Vector3(
                Math.atan2(-tilt.get(1, 2), tilt.get(1, 1)), Math.atan2(-tilt.get(2, 0), tilt.get(0, 0)), yaw);
    }

    /** A turn about the vector, by its length. */
    static Rotation ofVector(Vector3 vector) {
        double angle = vector.length();
        if (angle == 0) {
            return Rotation.IDENTITY;
        }
        Vector3 axis = vector.times(Math.sin(angle / 2) / angle);
        return Rotation.ofQuaternion(axis.x(), axis.y(), axis.z(), Math.cos(angle / 2));
    }

    /** The axis times the sine of the angle. Unlike a rotation vector, it does not change sign at half a turn. */
    static Vector3 sineAxis(Rotation r) {
        return new Vector3(r.get(2, 1) - r.get(1, 2), r.get(0, 2) - r.get(2, 0), r.get(1, 0) - r.get(0, 1)).times(0.5);
    }
}
