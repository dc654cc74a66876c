package io.github.navlab.recording;

import io.github.navlab.geometry.Pose;
import io.github.navlab.geometry.Rotation;

/** Moves a block of a cloud's points in single precision. It runs for every point of a replay, so it is one plain loop. */
final class PointMover {
    private static final float BEYOND_ANY_SENSOR = 1e9f;

    private final Pose pose;
    private final int step;
    private final int atX, atY, atZ;

    /** A point takes {@code step} floats, with its coordinates at these places among them. */
    PointMover(Pose pose, int step, int atX, int atY, int atZ) {
        this.pose = pose;
        this.step = step;
        this.atX = atX;
        this.atY = atY;
        this.atZ = atZ;
    }

    /** Appends the finite ones of {@code count} points to the first {@code length} floats, and gives the new length. */
    int move(float[] from, int count, float[] to, int length) {
        Rotation turn = pose.rotation();
        float xx = (float) turn.get(0, 0), xy = (float) turn.get(0, 1), xz = (float) turn.get(0, 2);
        float yx = (float) turn.get(1, 0), yy = (float) turn.get(1, 1), yz = (float) turn.get(1, 2);
        float zx = (float) turn.get(2, 0), zy = (float) turn.get(2, 1), zz = (float) turn.get(2, 2);
        float dx = (float) pose.position().x(),
                dy = (float) pose.position().y(),
                dz = (float) pose.position().z();
        for (int n = 0, p = 0; n < count; n++, p += step) {
            float x = from[p + atX], y = from[p + atY], z = from[p + atZ];
            // This also leaves out NaN.
            if (Math.abs(x) + Math.abs(y) + Math.abs(z) < BEYOND_ANY_SENSOR) {
                to[length] = xx * x + xy * y + xz * z + dx;
                to[length + 1] = yx * x + yy * y + yz * z + dy;
                to[length + 2] = zx * x + zy * y + zz * z + dz;
                length += 3;
            }
        }
        return length;
    }
}
