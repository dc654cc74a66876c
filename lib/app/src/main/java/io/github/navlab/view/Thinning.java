package io.github.navlab.view;

import java.util.Arrays;
import java.util.BitSet;
import java.util.DoubleSummaryStatistics;

/** Drops the points that a picture could not show, and keeps every peak and outlier. */
final class Thinning {
    private static final int BUCKETS = 1000;
    private static final int GRID = 250;

    private Thinning() {}

    /** For a line: of each run of points, its first, its extremes in x and y, and one gap if it has any. */
    static BitSet line(double[] xs, double[] ys) {
        BitSet kept = new BitSet();
        int run = xs.length <= 8 * BUCKETS ? 1 : xs.length / BUCKETS;
        for (int from = 0; from < xs.length; from += run) {
            int to = Math.min(xs.length, from + run);
            kept.set(from);
            keepExtremes(xs, from, to, kept);
            keepExtremes(ys, from, to, kept);
        }
        kept.set(Math.max(0, xs.length - 1), xs.length);
        return kept;
    }

    /** For dots: one in each cell of a grid finer than a dot. */
    static BitSet dots(double[] xs, double[] ys) {
        BitSet kept = new BitSet();
        BitSet taken = new BitSet();
        DoubleSummaryStatistics across = finite(xs);
        DoubleSummaryStatistics up = finite(ys);
        for (int i = 0; i < xs.length; i++) {
            int cell = cell(xs[i], across) * (GRID + 1) + cell(ys[i], up);
            if (Double.isFinite(xs[i] + ys[i]) && (xs.length <= 8 * BUCKETS || !taken.get(cell))) {
                taken.set(cell);
                kept.set(i);
            }
        }
        return kept;
    }

    static DoubleSummaryStatistics finite(double[] values) {
        return Arrays.stream(values).filter(Double::isFinite).summaryStatistics();
    }

    private static int cell(double value, DoubleSummaryStatistics span) {
        return Math.max(0, Math.min(GRID, (int) (GRID * (value - span.getMin()) / (span.getMax() - span.getMin()))));
    }

    private static void keepExtremes(double[] values, int from, int to, BitSet kept) {
        int low = from;
        int high = from;
        int gap = from;
        for (int i = from; i < to; i++) {
            low = values[i] < values[low] || Double.isNaN(values[low]) ? i : low;
            high = values[i] > values[high] || Double.isNaN(values[high]) ? i : high;
            gap = Double.isNaN(values[i]) ? i : gap;
        }
        kept.set(low);
        kept.set(high);
        kept.set(gap);
    }
}
