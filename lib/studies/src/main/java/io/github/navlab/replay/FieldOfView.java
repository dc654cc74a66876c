package io.github.navlab.replay;

import io.github.navlab.geometry.Pose;
import io.github.navlab.geometry.Rotation;
import io.github.navlab.geometry.Vector3;
import java.util.function.IntPredicate;

/**
 * Where the sensor of a cloud topic can see. No message states that, so it is learnt: the directions and ranges of all
 * returns so far. Directions are squares of one degree, fixed to the sensor, and upright as it was first seen.
 */
final class FieldOfView {
    static final int COLUMNS = 360;
    private static final int ROWS = 181;
    static final int DIRECTIONS = COLUMNS * ROWS;
    static final double STEP = 2 * Math.PI / COLUMNS;

    /** The rings of a 3-D lidar may be this many directions apart. */
    static final int WIDEST_GAP = 3;
    /** A camera's limits are depths, so its limits in range vary across the image by about this factor. */
    private static final double RANGE_SPREAD = 1.25;
    /** No sensor's blind zone is taken to reach beyond this, in metres. */
    static final double LONGEST_BLIND_ZONE = 1;

    private final Pose upright;
    private final boolean[] seen = new boolean[DIRECTIONS];
    private final boolean[] nearSeen = new boolean[DIRECTIONS];
    private float nearest = Float.POSITIVE_INFINITY;
    private float farthest;
    private int directionsSeen;

    FieldOfView(Rotation first) {
        upright = new Pose(first, Vector3.ZERO);
    }

    /** Takes global points to the frame of these directions, when the sensor has this pose. */
    Pose from(Pose sensor) {
        return upright.times(sensor.inverse());
    }

    static int direction(Vector3 local) {
        double across = Math.sqrt(local.x() * local.x() + local.y() * local.y());
        int column = (int) ((Reading.angle(local.y(), local.x()) + Math.PI) * (1 / STEP));
        int row = (int) ((Reading.angle(local.z(), across) + Math.PI / 2) * (1 / STEP) + 0.5);
        return row * COLUMNS + Math.min(COLUMNS - 1, column);
    }

    static int column(int direction) {
        return direction % COLUMNS;
    }

    static int beside(int direction, int left, int up) {
        int row = Math.max(0, Math.min(ROWS - 1, direction / COLUMNS + up));
        return row * COLUMNS + (direction + left + COLUMNS) % COLUMNS;
    }

    void note(int direction, float range) {
        if (!seen[direction]) {
            learn(direction);
        }
        if (range < nearest && range > 0) {
            nearest = range;
        }
        if (range > farthest) {
            farthest = range;
        }
    }

    int directionsSeen() {
        return directionsSeen;
    }

    boolean hasSeen(int direction) {
        return seen[direction];
    }

    boolean isNearBeam(int direction) {
        return nearSeen[direction];
    }

    /** Whether a direction has beams towards all four of its corners. Those on one side may pass just above an object. */
    static boolean surrounds(int direction, IntPredicate hasBeam) {
        return hasTowards(direction, -1, -1, hasBeam)
                && hasTowards(direction, -1, 1, hasBeam)
                && hasTowards(direction, 1, -1, hasBeam)
                && hasTowards(direction, 1, 1, hasBeam);
    }

    /** Whether there is no gap between beams at a direction, nor just above or below it. */
    static boolean isDense(int direction, IntPredicate hasBeam) {
        return hasBeam.test(direction)
                && hasBeam.test(beside(direction, 0, 1))
                && hasBeam.test(beside(direction, 0, -1));
    }

    /** Whether it would see, at {@code range}, an object that it saw at {@code earlierRange}. */
    boolean reaches(double range, double earlierRange) {
        return range >= Math.min(earlierRange, Math.min(LONGEST_BLIND_ZONE, nearest * RANGE_SPREAD))
                && range <= Math.max(earlierRange, farthest / RANGE_SPREAD);
    }

    private void learn(int direction) {
        directionsSeen++;
        seen[direction] = true;
        for (int up = 1 - WIDEST_GAP; up < WIDEST_GAP; up++) {
            for (int left = 1 - WIDEST_GAP; left < WIDEST_GAP; left++) {
                nearSeen[beside(direction, left, up)] = true;
            }
        }
    }

    private static boolean hasTowards(int direction, int left, int up, IntPredicate hasBeam) {
        for (int n = 0; n < WIDEST_GAP * WIDEST_GAP; n++) {
            if (hasBeam.test(beside(direction, (1 + n % WIDEST_GAP) * left, (1 + n / WIDEST_GAP) * up))) {
                return true;
            }
        }
        return false;
    }
}
