package io.github.navlab.trajectory;

import io.github.navlab.geometry.Pose;
import io.github.navlab.io.InputException;

/** How a source's numbers were meant, where its format does not say so. See {@link Trajectory#as}. */
public enum PoseConvention {
    /** The quaternion is w x y z, but was read with w last, as in TUM. */
    QW_FIRST,
    /** The quaternion is x y z w, but was read with w first, as in EuRoC. */
    QW_LAST,
    /** x is a latitude and y a longitude, in degrees; z is an altitude in metres. */
    LAT_LON,
    /** x is a longitude and y a latitude, in degrees; z is an altitude in metres. */
    LON_LAT,
    /** Each pose maps world to body, as a camera's extrinsics do. */
    INVERSE;

    Trajectory convert(Trajectory path) {
        return switch (this) {
            case QW_FIRST, QW_LAST -> {
                if (!path.orientations.areQuaternions()) {
                    throw new InputException(path.name()
                            + " has no quaternions, so their order cannot be changed. Remove PoseConvention." + name()
                            + ".");
                }
                yield path.with(path.orientations.reordered(this == QW_FIRST ? 1 : 3));
            }
            case LAT_LON, LON_LAT -> {
                if (path.origin().isPresent()) {
                    throw new InputException(path.name()
                            + " is already converted from degrees to metres. Remove PoseConvention." + name() + ".");
                }
                yield GnssFixes.convert(path, this == LAT_LON);
            }
            case INVERSE -> {
                path.requireOrientations("Inverting poses");
                yield path.mapped(Pose::inverse);
            }
        };
    }
}
