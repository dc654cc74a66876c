package io.github.navlab.replay;

import io.github.navlab.geometry.Vector3;

/** The floor as a sensor sees it, z = height + slopeX·x + slopeY·y. A wrong pitch in TF makes it rise or fall. */
record FloorPlane(double height, double slopeX, double slopeY) {
    static final FloorPlane LEVEL = new FloorPlane(0, 0, 0);

    /** A point this near to the plane, in metres, is on the floor. */
    private static final double THICKNESS = 0.04;

    private static final int SAMPLES = 500;
    private static final int FEWEST_POINTS = 30;
    /** A sloping plane must hold this many times the points that the level one does. */
    private static final double MORE_POINTS = 1.02;
    /** About five degrees. */
    private static final double STEEPEST = 0.09;
    /** The least standard deviation of the floor's points in any direction, in metres. A wall's foot is only a line. */
    private static final double LEAST_SPREAD = 0.1;
    /** Each round fits the points this near to the last plane, in metres; the first also allows for a slope. */
    private static final double[] ROUNDS = {THICKNESS, 2 * THICKNESS, THICKNESS, THICKNESS / 2};

    /** The plane through a cloud's low points, if it passes under the sensor at about z = 0; otherwise level. */
    static FloorPlane fit(float[] xyz, Vector3 sensor) {
        FloorPlane plane = LEVEL;
        for (int round = 0; round < ROUNDS.length; round++) {
            plane = plane.refit(xyz, sensor, ROUNDS[round], round == 0 ? STEEPEST : 0);
        }
        boolean isFloor = Math.hypot(plane.slopeX, plane.slopeY) <= STEEPEST && plane.holds(sensor.x(), sensor.y(), 0);
        // Feet and low boxes can tip the fit to a lidar's few rings.
        return isFloor && plane.pointsOn(xyz) > MORE_POINTS * LEVEL.pointsOn(xyz) ? plane : LEVEL;
    }

    private int pointsOn(float[] xyz) {
        int count = 0;
        for (int p = 0, stride = stride(xyz); p < xyz.length; p += stride) {
            count += surelyHolds(xyz[p], xyz[p + 1], xyz[p + 2]) ? 1 : 0;
        }
        return count;
    }

    private static int stride(float[] xyz) {
        return 3 * ((xyz.length / (3 * SAMPLES)) | 1);
    }

    boolean holds(double x, double y, double z) {
        return Math.abs(above(x, y, z)) <= THICKNESS;
    }

    /** With a margin, so that noise does not make the floor of a point that was marked as an object. */
    boolean surelyHolds(double x, double y, double z) {
        return Math.abs(above(x, y, z)) <= THICKNESS / 2;
    }

    private double above(double x, double y, double z) {
        return z - (height + slopeX * x + slopeY * y);
    }

    /** Least squares, with x and y measured from the sensor. */
    private FloorPlane refit(float[] xyz, Vector3 sensor, double margin, double marginPerMetre) {
        double n = 0, sx = 0, sy = 0, sz = 0, sxx = 0, sxy = 0, syy = 0, sxz = 0, syz = 0;
        for (int p = 0, stride = stride(xyz); p < xyz.length; p += stride) {
            double x = xyz[p] - sensor.x();
            double y = xyz[p + 1] - sensor.y();
            double z = xyz[p + 2];
            if (Math.abs(above(xyz[p], xyz[p + 1], z)) <= margin + marginPerMetre * Math.sqrt(x * x + y * y)) {
                n++;
                sx += x;
                sy += y;
                sz += z;
                sxx += x * x;
                sxy += x * y;
                syy += y * y;
                sxz += x * z;
                syz += y * z;
            }
        }
        double xx = sxx - sx * sx / n, xy = sxy - sx * sy / n, yy = syy - sy * sy / n;
        double xz = sxz - sx * sz / n, yz = syz - sy * sz / n;
        double leastVariance = (xx + yy - Math.hypot(xx - yy, 2 * xy)) / (2 * n);
        if (n < FEWEST_POINTS || leastVariance < LEAST_SPREAD * LEAST_SPREAD) {
            return LEVEL;
        }
        double alongX = (xz * yy - yz * xy) / (xx * yy - xy * xy);
        double alongY = (yz * xx - xz * xy) / (xx * yy - xy * xy);
        return new FloorPlane(sz / n - alongX * (sx / n + sensor.x()) - alongY * (sy / n + sensor.y()), alongX, alongY);
    }
}
