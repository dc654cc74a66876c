package io.github.navlab.trajectory;

import io.github.navlab.geometry.Pose;
import io.github.navlab.geometry.Rotation;
import io.github.navlab.geometry.Vector3;

/** A coordinate plane to flatten poses onto. Of R = Rz·Ry·Rx, only the turn about the plane's normal is kept. */
public enum ProjectionPlane {
    XY,
    /** As in evo, headings beyond ±90° fold back, so use its positions and distrust its angles. */
    XZ,
    YZ;

    Pose project(Pose pose) {
        Rotation r = pose.rotation();
        Vector3 p = pose.position();
        double level = Math.hypot(r.get(0, 0), r.get(1, 0));
        // With the x axis upright, roll and yaw turn about one line, and all of the turn counts as roll.
        boolean upright = level < 1e-15;
        return switch (this) {
            case XY -> new Pose(Rotation.aboutZ(upright ? 0 : r.yaw()), new Vector3(p.x(), p.y(), 0));
            case XZ -> new Pose(Rotation.aboutY(Math.atan2(-r.get(2, 0), level)), new Vector3(p.x(), 0, p.z()));
            case YZ -> {
                double roll = upright ? Math.atan2(-r.get(1, 2), r.get(1, 1)) : Math.atan2(r.get(2, 1), r.get(2, 2));
                yield new Pose(Rotation.aboutX(roll), new Vector3(0, p.y(), p.z()));
            }
        };
    }
}
