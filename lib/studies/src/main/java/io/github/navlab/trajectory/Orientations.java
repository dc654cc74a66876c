package io.github.navlab.trajectory;

import io.github.navlab.geometry.Rotation;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A trajectory's rotations as they were given. An alignment is kept beside them, so that it copies nothing. */
final class Orientations {
    static final int NONE = 0;
    static final int QUATERNION = 4;
    static final int MATRIX = 9;

    private final double[] values;
    private final int width;
    private final @Nullable Rotation turn;

    Orientations(double[] values, int width, @Nullable Rotation turn) {
        this.values = values;
        this.width = width;
        this.turn = turn;
    }

    boolean known() {
        return width != NONE;
    }

    /** False for a file's matrices, whose rounded entries stretch a vector a little. */
    boolean keepLengths() {
        return width != MATRIX;
    }

    boolean areQuaternions() {
        return width == QUATERNION;
    }

    Rotation get(int index) {
        if (width == NONE) {
            return Rotation.IDENTITY;
        }
        int at = width * index;
        Rotation given = width == QUATERNION
                ? Rotation.ofQuaternion(values[at], values[at + 1], values[at + 2], values[at + 3])
                : Rotation.ofMatrix(Arrays.copyOfRange(values, at, at + MATRIX));
        return turn == null ? given : turn.times(given);
    }

    /** The rotations if each quaternion's parts started {@code places} further on: 1 or 3 move qw to the other end. */
    Orientations reordered(int places) {
        double[] moved = new double[values.length];
        for (int i = 0; i < moved.length; i++) {
            moved[i] = values[i - i % QUATERNION + (i + places) % QUATERNION];
        }
        return new Orientations(moved, width, turn);
    }

    /** Room for {@code count} rotations of the same kind, to be filled with {@link #set}. */
    Orientations blank(int count) {
        return new Orientations(new double[width * count], width, null);
    }

    void set(int index, Rotation rotation) {
        if (width == QUATERNION) {
            System.arraycopy(rotation.quaternion(), 0, values, width * index, width);
        } else {
            for (int i = 0; i < width; i++) {
                values[width * index + i] = rotation.get(i / 3, i % 3);
            }
        }
    }

    Orientations turned(Rotation more) {
        return new Orientations(values, width, turn == null ? more : more.times(turn));
    }

    Orientations select(int[] indices) {
        return new Orientations(pick(values, width, indices), width, turn);
    }

    /** Those rows of a flat table that {@code indices} name. */
    static double[] pick(double[] table, int width, int[] indices) {
        double[] picked = new double[width * indices.length];
        for (int i = 0; i < indices.length; i++) {
            System.arraycopy(table, width * indices[i], picked, width * i, width);
        }
        return picked;
    }
}
