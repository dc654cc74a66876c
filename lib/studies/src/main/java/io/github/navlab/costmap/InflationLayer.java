package io.github.navlab.costmap;

import io.github.navlab.io.Limits;
import io.github.navlab.io.Progress;

/**
 * Nav2's inflation: a cost that falls with the distance to the nearest lethal cell. Distances come from an exact
 * Euclidean transform in two passes, along columns and then rows, so the time is linear in cells whatever the radius.
 */
final class InflationLayer implements Layer {
    private static final int LARGEST_TABLE = 1 << 18;

    private final Window window;
    private final int radius;
    private final double inscribed;
    private final double falloff;
    private final int leastOverUnknown;
    private final boolean unknownIsSource;
    private final byte[] costBySquaredDistance;

    /** For each cell of the region in hand, the rows to its column's nearest source; above the radius means none. */
    private char[] gaps = {};

    InflationLayer(Block keys, Window window) {
        this.window = window;
        // Nothing lies farther off than the grid's two sides together.
        radius = Math.min(window.inCells(keys.number("inflation_radius")), window.width() + window.height());
        Limits.require(radius, Character.MAX_VALUE - 1, "cells of inflation radius", "Lower inflation_radius.");
        double custom = keys.number("custom_inscribed_radius");
        inscribed = custom >= 0 ? custom : keys.costmap().inscribedRadius();
        falloff = Limits.nonNegative(keys.number("cost_scaling_factor"), keys.key("cost_scaling_factor"));
        leastOverUnknown = keys.flag("inflate_unknown") ? 1 : CostGrid.INSCRIBED;
        unknownIsSource = keys.flag("inflate_around_unknown");
        costBySquaredDistance = new byte[(int) Math.min(LARGEST_TABLE, (long) radius * radius + 1)];
        for (int squared = 0; squared < costBySquaredDistance.length; squared++) {
            costBySquaredDistance[squared] = (byte) cost(Math.sqrt(squared));
        }
    }

    /** The cost at a distance in cells. */
    int cost(double cells) {
        double beyond = cells * window.resolution() - inscribed;
        if (cells == 0) {
            return CostGrid.LETHAL;
        }
        return beyond <= 0 ? CostGrid.INSCRIBED : (int) ((CostGrid.INSCRIBED - 1) * Math.exp(-falloff * beyond));
    }

    @Override
    public void update(Cycle cycle, DirtyBox box) {
        box.grow(radius);
    }

    @Override
    public void write(byte[] master, DirtyBox box) {
        if (radius == 0) {
            return;
        }
        int left = Math.max(0, box.left - radius);
        int bottom = Math.max(0, box.bottom - radius);
        int width = Math.min(window.width(), box.right + radius) - left;
        measureColumns(master, left, bottom, width, Math.min(window.height(), box.top + radius) - bottom);
        Envelope envelope = new Envelope(width);
        for (int j = box.bottom; j < box.top; j++) {
            Progress.checkInterrupt();
            envelope.build((j - bottom) * width, width);
            envelope.paint(master, j * window.width() + left, box.left - left, box.right - left);
        }
    }

    private void measureColumns(byte[] master, int left, int bottom, int width, int height) {
        if (gaps.length < width * height) {
            gaps = new char[width * height];
        }
        int none = radius + 1;
        byte otherSource = unknownIsSource ? LayerGrid.UNKNOWN : LayerGrid.LETHAL;
        for (int j = 0; j < height; j++) {
            int cell = (bottom + j) * window.width() + left;
            for (int g = j * width; g < (j + 1) * width; g++, cell++) {
                boolean isSource = master[cell] == LayerGrid.LETHAL || master[cell] == otherSource;
                gaps[g] = (char) (isSource ? 0 : j == 0 ? none : Math.min(none, gaps[g - width] + 1));
            }
        }
        for (int g = (height - 1) * width - 1; g >= 0; g--) {
            gaps[g] = (char) Math.min(gaps[g], gaps[g + width] + 1);
        }
    }

    /** Along one row, the lowest of the parabolas (x − site)² + gap², which is the squared distance to a source. */
    private final class Envelope {
        private final int[] sites;
        private final long[] squaredGaps;
        private final int[] starts;
        private int count;

        Envelope(int width) {
            sites = new int[width];
            squaredGaps = new long[width];
            starts = new int[width];
        }

        void build(int row, int width) {
            count = 0;
            for (int x = 0; x < width; x++) {
                long gap = gaps[row + x];
                if (gap > radius) {
                    continue;
                }
                while (count > 0
                        && squared(count - 1, starts[count - 1]) >= square(x - starts[count - 1]) + gap * gap) {
                    count--;
                }
                double start = 0;
                if (count > 0) {
                    int last = sites[count - 1];
                    start = (square(x) + gap * gap - square(last) - squaredGaps[count - 1]) / (2.0 * (x - last)) + 1;
                }
                if (start < width) {
                    sites[count] = x;
                    squaredGaps[count] = gap * gap;
                    starts[count++] = (int) start;
                }
            }
        }

        void paint(byte[] master, int row, int from, int to) {
            for (int s = 0; s < count; s++) {
                int end = Math.min(Math.min(to, sites[s] + radius + 1), s + 1 < count ? starts[s + 1] : to);
                for (int x = Math.max(Math.max(from, sites[s] - radius), starts[s]); x < end; x++) {
                    long squared = squared(s, x);
                    if (squared <= square(radius)) {
                        int cost = squared < costBySquaredDistance.length
                                ? costBySquaredDistance[(int) squared] & 0xFF
                                : cost(Math.sqrt((double) squared));
                        int old = master[row + x] & 0xFF;
                        if (old == CostGrid.UNKNOWN ? cost >= leastOverUnknown : cost > old) {
                            master[row + x] = (byte) cost;
                        }
                    }
                }
            }
        }

        private long squared(int site, int x) {
            return square(x - sites[site]) + squaredGaps[site];
        }
    }

    private static long square(int value) {
        return (long) value * value;
    }
}
