package io.github.navlab.trajectory;

import io.github.navlab.geometry.Pose;

/** Which number is taken from E, the pose that is left between an estimate and its reference. */
public enum PoseRelation {
    /** The length of E's translation; for ATE, the distance between the two positions. */
    TRANSLATION("translation part", ErrorUnit.METRES),
    /** The Frobenius norm of E's rotation matrix minus the identity. */
    ROTATION_MATRIX("rotation part", ErrorUnit.NONE),
    /** The Frobenius norm of the 4×4 matrix E minus the identity. */
    FULL("full transformation", ErrorUnit.NONE),
    /** E's rotation angle, from 0 to π. */
    ANGLE_RADIANS("rotation angle in radians", ErrorUnit.RADIANS),
    /** E's rotation angle, from 0 to 180. */
    ANGLE_DEGREES("rotation angle in degrees", ErrorUnit.DEGREES),
    /** For RPE, the difference of the two straight-line distances covered; for ATE, as {@link #TRANSLATION}. */
    POINT_DISTANCE("point distance", ErrorUnit.METRES),
    /** RPE only: {@link #POINT_DISTANCE} as a share of the reference's distance. Pairs that did not move are left out. */
    POINT_DISTANCE_RATIO("point distance error ratio", ErrorUnit.PERCENT),
    /**
     * RPE only: the length of the difference of the two displacements in the world frame. It needs no orientations, and
     * unlike {@link #TRANSLATION} it depends on the alignment.
     */
    DISPLACEMENT("world-frame displacement", ErrorUnit.METRES);

    private final String description;
    final ErrorUnit unit;

    PoseRelation(String description, ErrorUnit unit) {
        this.description = description;
        this.unit = unit;
    }

    /** In evo's words, such as "translation part". */
    public String description() {
        return description;
    }

    double measure(Pose error) {
        return switch (this) {
            case ROTATION_MATRIX -> Math.sqrt(squaresOffIdentity(error));
            case FULL -> Math.sqrt(squaresOffIdentity(error) + error.position().dot(error.position()));
            case ANGLE_RADIANS -> error.rotation().angle();
            case ANGLE_DEGREES -> Math.toDegrees(error.rotation().angle());
            default -> error.position().length();
        };
    }

    private static double squaresOffIdentity(Pose error) {
        double squares = 0;
        for (int i = 0; i < 9; i++) {
            double off = error.rotation().get(i / 3, i % 3) - (i % 4 == 0 ? 1 : 0);
            squares += off * off;
        }
        return squares;
    }
}
