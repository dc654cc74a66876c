package io.github.navlab.recording;

import io.github.navlab.geometry.Pose;
import io.github.navlab.geometry.Rotation;
import io.github.navlab.geometry.Vector3;
import io.github.navlab.io.Limits;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.stream.LongStream;

/**
 * The transforms of one link over time, stored by column: x y z qx qy qz qw. A column that never changes holds one
 * number, so a link on a flat floor takes 40 bytes a transform, and a fixed link that is repeated takes 8.
 */
final class TfHistory {
    private long[] stamps = new long[2];
    private final double[][] columns = new double[7][1];
    private int size;
    private boolean ordered = true;

    void add(long stamp, double[] transform) {
        if (size == stamps.length) {
            Limits.require(size + 1.0, Limits.TABLE_ROWS, "transforms", "Split the recording.");
            resize(size + size / 2);
        }
        ordered &= size == 0 || stamp > stamps[size - 1];
        stamps[size] = stamp;
        for (int i = 0; i < columns.length; i++) {
            if (size > 0 && columns[i].length == 1 && columns[i][0] != transform[i]) {
                double constant = columns[i][0];
                columns[i] = new double[stamps.length];
                Arrays.fill(columns[i], 0, size, constant);
            }
            columns[i][columns[i].length == 1 ? 0 : size] = transform[i];
        }
        size++;
    }

    /** Ends the adding: orders the transforms by stamp, and keeps the first of those with one stamp. */
    void finish() {
        if (!ordered) {
            int[] order = new int[size];
            Arrays.setAll(order, i -> i);
            IntArrays.mergeSort(order, (a, b) -> Long.compare(stamps[a], stamps[b]));
            size = 1;
            for (int index : order) {
                if (stamps[index] > stamps[order[size - 1]]) {
                    order[size++] = index;
                }
            }
            long[] unsorted = stamps;
            stamps = Arrays.stream(order).mapToLong(index -> unsorted[index]).toArray();
            for (int i = 0; i < columns.length; i++) {
                double[] column = columns[i];
                if (column.length > 1) {
                    columns[i] = Arrays.stream(order)
                            .mapToDouble(index -> column[index])
                            .toArray();
                }
            }
            ordered = true;
        }
        resize(size);
    }

    long bytes() {
        return Long.BYTES
                * (stamps.length
                        + Arrays.stream(columns)
                                .mapToLong(column -> column.length)
                                .sum());
    }

    LongStream stamps() {
        return Arrays.stream(stamps, 0, size);
    }

    long longestGap() {
        long gap = 0;
        for (int i = 1; i < size; i++) {
            gap = Math.max(gap, stamps[i] - stamps[i - 1]);
        }
        return gap;
    }

    /** The transform at a time from the first stamp to the last: on the straight line and the shortest arc. */
    Pose at(long time) {
        int found = Arrays.binarySearch(stamps, 0, size, time);
        if (found >= 0) {
            return pose(found);
        }
        int after = -found - 1;
        Pose from = pose(after - 1);
        Pose to = pose(after);
        double fraction = (double) (time - stamps[after - 1]) / (double) (stamps[after] - stamps[after - 1]);
        return new Pose(
                from.rotation().towards(to.rotation(), fraction),
                from.position().plus(to.position().minus(from.position()).times(fraction)));
    }

    private Pose pose(int index) {
        double[] values = new double[columns.length];
        Arrays.setAll(values, i -> columns[i][columns[i].length == 1 ? 0 : index]);
        return pose(values);
    }

    /** From x y z qx qy qz qw. */
    static Pose pose(double[] values) {
        return new Pose(
                Rotation.ofQuaternion(values[3], values[4], values[5], values[6]),
                new Vector3(values[0], values[1], values[2]));
    }

    private void resize(int capacity) {
        stamps = Arrays.copyOf(stamps, capacity);
        for (int i = 0; i < columns.length; i++) {
            columns[i] = columns[i].length == 1 ? columns[i] : Arrays.copyOf(columns[i], capacity);
        }
    }
}
