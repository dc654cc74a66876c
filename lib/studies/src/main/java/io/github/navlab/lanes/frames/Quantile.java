package io.github.navlab.lanes.frames;

import java.util.Arrays;

/**
 * Order statistics of a few hundred values.
 *
 * @hidden
 */
public final class Quantile {
    private Quantile() {}

    public static double median(double[] values) {
        return of(values, 0.5);
    }

    /** The value that {@code share} of the others, from 0 to 1, do not exceed. */
    public static double of(double[] values, double share) {
        double[] sorted = values.clone();
        Arrays.sort(sorted);
        return sorted[(int) Math.round(share * (sorted.length - 1))];
    }
}
