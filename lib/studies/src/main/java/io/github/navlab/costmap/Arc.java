package io.github.navlab.costmap;

import io.github.navlab.geometry.Vector3;
import io.github.navlab.io.InputException;
import io.github.navlab.io.Limits;
import io.github.navlab.io.Text;

/** Beams spread evenly between two angles, in radians anticlockwise from straight ahead. */
record Arc(double from, double to, int beams) {
    /** Angles that users round up, such as 6.29, still count as a full turn. */
    private static final double WIDEST = 7;

    Arc {
        Limits.require(Limits.positive(beams, "The number of beams"), Limits.SENSOR_RAYS, "beams", "Use fewer.");
        if (!(to > from && to - from < WIDEST)) {
            throw new InputException(
                    "A lidar's view is from 0 to 2π radians wide, not " + Text.number(to - from) + ".");
        }
    }

    static Arc ahead(double width, int beams) {
        return new Arc(-width / 2, width / 2, beams);
    }

    /** The direction of one beam, in the level plane. */
    Vector3 beam(int number) {
        double angle = (from + to) / 2 + (to - from) * ((number + 0.5) / beams - 0.5);
        return new Vector3(Math.cos(angle), Math.sin(angle), 0);
    }

    @Override
    public String toString() {
        return Math.round(Math.toDegrees(to - from)) >= 360
                ? "all round"
                : Text.format("from %.0f° to %.0f°", Math.toDegrees(from), Math.toDegrees(to));
    }
}
