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

    Rotation get(int index) {
        return reordered(index, 0);
    }

    /** The rotation if the quaternion's parts started {@code places} further on: 1 or 3 move qw to the other end. */
    Rotation reordered(int index, int places) {
        if (width == NONE) {
            return Rotation.IDENTITY;
        }
        int at = width * index;
        Rotation given = width == QUATERNION
                ? Rotation.ofQuaternion(
                        values[at + places],
                        values[at + (places + 1) % 4],
                        values[at + (places + 2) % 4],
                        values[at + (places + 3) % 4])
                : Rotation.ofMatrix(Arrays.copyOfRange(values, at, at + MATRIX));
        return turn == null ? given : turn.times(given);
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
