package io.github.navlab.costmap;

import java.util.Arrays;

/** A layer's own costs, and the ways in which they merge into the master grid. */
final class LayerGrid {
    static final byte FREE = (byte) CostGrid.FREE;
    static final byte LETHAL = (byte) CostGrid.LETHAL;
    static final byte UNKNOWN = (byte) CostGrid.UNKNOWN;

    /** Searching farther for free space would cost more than a scan's rays save. */
    private static final int MOST_RINGS = 40;

    /** Enough for an exact line of 500,000 cells. */
    private static final int FRACTION_BITS = 40;

    /** The first three are {@code combination_method} 0, 1 and 2, which all skip the layer's unknown cells. */
    enum Merge {
        OVERWRITE,
        MAXIMUM,
        MAXIMUM_KEEPING_UNKNOWN,
        COPY,
        NOTHING
    }

    final byte blank;
    private final Merge merge;
    private Window window;
    private byte[] costs;
    private int[] hidden = {};

    LayerGrid(Window window, byte blank, Merge merge) {
        this.window = window;
        this.blank = blank;
        this.merge = merge;
        costs = new byte[window.cells()];
        clear();
    }

    /** What a cell that nothing has touched costs, given the value of {@code track_unknown_space}. */
    static byte blank(CostmapSettings settings, String key) {
        return settings.flag(key) ? UNKNOWN : FREE;
    }

    Window window() {
        return window;
    }

    void clear() {
        Arrays.fill(costs, blank);
    }

    byte get(int cell) {
        return costs[cell];
    }

    /** What {@link #write} makes of one cell of the master grid. */
    byte merged(int cell, byte below) {
        return merged(cell, costs[cell], below);
    }

    /** The same, if the layer's own cost were {@code cost}. */
    byte merged(int cell, byte cost, byte below) {
        byte shown = cost != FREE && Arrays.binarySearch(hidden, cell) >= 0 ? FREE : cost;
        return merge == Merge.COPY || (merge != Merge.NOTHING && replaces(shown, below)) ? shown : below;
    }

    void set(int cell, byte cost, DirtyBox box) {
        if (costs[cell] != cost) {
            costs[cell] = cost;
            box.touch(cell);
        }
    }

    /** The number of square rings around a cell, itself being the first, that are wholly free and inside the grid. */
    int freeRings(int i, int j) {
        int width = window.width();
        int most = Math.min(MOST_RINGS, Math.min(Math.min(i + 1, width - i), Math.min(j + 1, window.height() - j)));
        int centre = j * width + i;
        for (int ring = 0; ring < most; ring++) {
            int any = FREE;
            for (int k = -ring; k <= ring; k++) {
                any |= costs[centre - ring * width + k] | costs[centre + ring * width + k];
                any |= costs[centre + k * width - ring] | costs[centre + k * width + ring];
            }
            if (any != FREE) {
                return ring;
            }
        }
        return Math.max(0, most);
    }

    /**
     * Frees the cells that {@link LineWalk.Visitor#visitLine} visits in the plane, but for the first {@code skipped}.
     * This is a replay's hot loop. After k steps, Bresenham's walk has gone (along / 2 + k * across) / along cells
     * sideways, rounded down. A fixed-point sum that is rounded up gives exactly that, and no step has to
     * wait for the one before it.
     */
    void freeLine(int i, int j, int di, int dj, int skipped, int steps, DirtyBox box) {
        boolean isFlat = Math.abs(di) >= Math.abs(dj);
        int along = Math.max(1, isFlat ? Math.abs(di) : Math.abs(dj));
        int across = isFlat ? Math.abs(dj) : Math.abs(di);
        int stepI = Integer.signum(di);
        int stepJ = Integer.signum(dj) * window.width();
        int forward = isFlat ? stepI : stepJ;
        int sideways = isFlat ? stepJ : stepI;
        double share = (double) (1L << FRACTION_BITS) / along;
        long rise = (long) (across * share) + 1;
        long drift = (long) ((along >> 1) * share) + 1 + skipped * rise;
        byte[] cells = costs;
        for (int left = steps - skipped, straight = j * window.width() + i + skipped * forward;
                left >= 0;
                left--, straight += forward, drift += rise) {
            int cell = straight + (int) (drift >> FRACTION_BITS) * sideways;
            if (cells[cell] != FREE) {
                cells[cell] = FREE;
                box.touch(cell);
            }
        }
    }

    /** Follows the rolling window, forgetting the cells that leave it. Tells whether it moved. */
    boolean roll(Window next) {
        if (next.equals(window)) {
            return false;
        }
        byte[] old = costs;
        costs = new byte[old.length];
        clear();
        next.carry(window, old, costs);
        window = next;
        return true;
    }

    /** Has these cells written as free until the next call, without forgetting their costs. */
    void hide(int[] footprint, DirtyBox box) {
        int[] cells = footprint.clone();
        Arrays.sort(cells);
        if (!Arrays.equals(cells, hidden)) {
            Arrays.stream(hidden).forEach(box::touch);
            Arrays.stream(cells).forEach(box::touch);
            hidden = cells;
        }
    }

    void write(byte[] master, DirtyBox box) {
        byte[] kept = new byte[hidden.length];
        for (int k = 0; k < hidden.length; k++) {
            kept[k] = costs[hidden[k]];
            costs[hidden[k]] = FREE;
        }
        for (int j = box.bottom; j < box.top && merge != Merge.NOTHING; j++) {
            mergeRow(master, j * window.width() + box.left, j * window.width() + box.right);
        }
        for (int k = 0; k < hidden.length; k++) {
            costs[hidden[k]] = kept[k];
        }
    }

    private void mergeRow(byte[] master, int from, int to) {
        if (merge == Merge.COPY) {
            System.arraycopy(costs, from, master, from, to - from);
            return;
        }
        for (int cell = from; cell < to; cell++) {
            if (replaces(costs[cell], master[cell])) {
                master[cell] = costs[cell];
            }
        }
    }

    private boolean replaces(byte cost, byte old) {
        return cost != old
                && cost != UNKNOWN
                && (merge == Merge.OVERWRITE
                        || (old == UNKNOWN ? merge == Merge.MAXIMUM : (cost & 0xFF) > (old & 0xFF)));
    }
}
