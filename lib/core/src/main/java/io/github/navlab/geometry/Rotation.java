package io.github.navlab.geometry;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A rotation in space, held as a 3×3 matrix R with RᵀR = I and det R = 1.
 *
 * <p>A matrix is kept exactly as given and inverted by transposing, as evo does: KITTI files round their entries, and
 * making them orthogonal again would change the errors computed from them.
 */
public final class Rotation {
    public static final Rotation IDENTITY = new Rotation(1, 0, 0, 0, 1, 0, 0, 0, 1);

    private final double[] rows;

    private Rotation(double... rows) {
        this.rows = rows;
    }

    /** From nine entries, row by row. The caller vouches that they form a rotation. */
    public static Rotation ofMatrix(double... rows) {
        if (rows.length != 9) {
            throw new IllegalArgumentException("A rotation matrix has 9 entries, not " + rows.length + ".");
        }
        return new Rotation(rows.clone());
    }

    /** From a Hamilton quaternion of any length but zero, in ROS's order. */
    public static Rotation ofQuaternion(double x, double y, double z, double w) {
        double s = 2 / (x * x + y * y + z * z + w * w);
        if (!Double.isFinite(s) || s == 0) {
            throw new IllegalArgumentException("The quaternion " + Coordinates.text(x, y, z, w) + " is no rotation.");
        }
        return new Rotation(
                1 - s * (y * y + z * z),
                s * (x * y - z * w),
                s * (x * z + y * w),
                s * (x * y + z * w),
                1 - s * (x * x + z * z),
                s * (y * z - x * w),
                s * (x * z - y * w),
                s * (y * z + x * w),
                1 - s * (x * x + y * y));
    }

    /** A roll, in radians. */
    public static Rotation aboutX(double angle) {
        return ofQuaternion(Math.sin(angle / 2), 0, 0, Math.cos(angle / 2));
    }

    /** A pitch, in radians; positive tips +x downward. */
    public static Rotation aboutY(double angle) {
        return ofQuaternion(0, Math.sin(angle / 2), 0, Math.cos(angle / 2));
    }

    /** A yaw, in radians anticlockwise seen from above. */
    public static Rotation aboutZ(double angle) {
        if (!Double.isFinite(angle)) {
            throw new IllegalArgumentException("The angle must be a finite number of radians, not " + angle + ".");
        }
        return ofQuaternion(0, 0, Math.sin(angle / 2), Math.cos(angle / 2));
    }

    /** One entry of the matrix; indices run from 0 to 2. */
    public double get(int row, int column) {
        return rows[3 * Objects.checkIndex(row, 3) + Objects.checkIndex(column, 3)];
    }

    public Vector3 apply(Vector3 v) {
        return new Vector3(
                rows[0] * v.x() + rows[1] * v.y() + rows[2] * v.z(),
                rows[3] * v.x() + rows[4] * v.y() + rows[5] * v.z(),
                rows[6] * v.x() + rows[7] * v.y() + rows[8] * v.z());
    }

    /** The matrix product: {@code other} acts first. */
    public Rotation times(Rotation other) {
        double[] product = new double[9];
        for (int row = 0; row < 9; row += 3) {
            for (int column = 0; column < 3; column++) {
                product[row + column] = rows[row] * other.rows[column]
                        + rows[row + 1] * other.rows[3 + column]
                        + rows[row + 2] * other.rows[6 + column];
            }
        }
        return new Rotation(product);
    }

    public Rotation inverse() {
        return new Rotation(rows[0], rows[3], rows[6], rows[1], rows[4], rows[7], rows[2], rows[5], rows[8]);
    }

    /** How far it turns about its axis, from 0 to π. Uses atan2, since acos of the trace is noisy near zero. */
    public double angle() {
        double twiceSine = new Vector3(rows[7] - rows[5], rows[2] - rows[6], rows[3] - rows[1]).length();
        return Math.atan2(twiceSine, rows[0] + rows[4] + rows[8] - 1);
    }

    /** The heading of the turned x axis, from −π to π; 0 when that axis is vertical. */
    public double yaw() {
        return Math.atan2(rows[3], rows[0]);
    }

    /** The unit quaternion as {x, y, z, w}, with w ≥ 0. */
    public double[] quaternion() {
        double[] m = rows;
        // Each row is the quaternion times four of one component; the largest component loses the fewest digits.
        double[][] multiples = {
            {1 + m[0] - m[4] - m[8], m[1] + m[3], m[2] + m[6], m[7] - m[5]},
            {m[1] + m[3], 1 - m[0] + m[4] - m[8], m[5] + m[7], m[2] - m[6]},
            {m[2] + m[6], m[5] + m[7], 1 - m[0] - m[4] + m[8], m[3] - m[1]},
            {m[7] - m[5], m[2] - m[6], m[3] - m[1], 1 + m[0] + m[4] + m[8]}
        };
        int best = 3;
        for (int i = 0; i < 3; i++) {
            best = multiples[i][i] > multiples[best][best] ? i : best;
        }
        double[] q = multiples[best];
        double length = Math.copySign(Math.sqrt(q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3]), q[3]);
        return new double[] {q[0] / length, q[1] / length, q[2] / length, q[3] / length};
    }

    /** Slerp: the rotation {@code fraction} of the way to {@code end}, along the shortest arc. */
    public Rotation towards(Rotation end, double fraction) {
        double[] q = inverse().times(end).quaternion();
        double sine = new Vector3(q[0], q[1], q[2]).length();
        if (sine == 0) {
            return this;
        }
        double half = fraction * Math.atan2(sine, q[3]);
        double factor = Math.sin(half) / sine;
        return times(ofQuaternion(factor * q[0], factor * q[1], factor * q[2], Math.cos(half)));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Rotation rotation && Arrays.equals(rows, rotation.rows);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(rows);
    }

    @Override
    public String toString() {
        return "quaternion xyzw " + Coordinates.text(quaternion());
    }
}
