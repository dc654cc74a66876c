package io.github.navlab.lanes;

import java.util.Arrays;

/** Order statistics of a few hundred values. */
final class Quantile {
    private Quantile() {}

    /** The value that {@code share} of the others, from 0 to 1, do not exceed. */
    static double of(double[] values, double share) {
        double[] sorted = values.clone();
        Arrays.sort(sorted);
        return sorted[(int) Math.round(share * (sorted.length - 1))];
    }
}
