package io.github.navlab.navigation;

import io.github.navlab.costmap.CostGrid;
import io.github.navlab.geometry.Point;
import io.github.navlab.io.Limits;
import io.github.navlab.io.Progress;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * One A* search. Its costs are small whole numbers, so the queue is a ring of buckets, one for each estimate, and a
 * cell costs constant time. Taking a bucket's newest cell first breaks ties towards the goal.
 */
final class GridSearch {
    private static final int STRAIGHT = 5;
    private static final int DIAGONAL = 7;
    /** A power of two above the most that one step can add to an estimate, 7 × (253 + 50). */
    private static final int BUCKETS = 4096;
    /** Straight steps first; diagonal step 4 + k lies between straight steps k and k + 1. */
    private static final int[] ACROSS = {1, 0, -1, 0, 1, -1, -1, 1};

    private static final int[] UP = {0, 1, 0, -1, 1, 1, -1, -1};
    private static final byte DONE = 8;

    private final CostGrid grid;
    private final int[] weights;
    private final int width;
    private final int start;
    private final int goalColumn;
    private final int goalRow;
    /** The cost from the start, plus one; 0 where not yet reached. */
    private final int[] spent;
    /** The step that led to each cell, and whether it is {@link #DONE}. */
    private final byte[] steps;

    private final int[] newest = new int[BUCKETS];
    /** Pairs of a cell and the place of the next pair in its bucket; place 0 ends a bucket. */
    private final IntArrayList entries = IntArrayList.of(0, 0);

    private int waiting;
    private int expanded;

    /** {@code weights} holds the weight of each cost, least for cost 0, and 0 for a barred one. */
    GridSearch(CostGrid grid, int[] weights, int start, int goal) {
        this.grid = grid;
        this.weights = weights;
        this.start = start;
        width = grid.width();
        goalColumn = goal % width;
        goalRow = goal / width;
        spent = new int[width * grid.height()];
        steps = new byte[spent.length];
        int bucket = offer(start % width, start / width, 1, 0);
        while (waiting > 0 && (steps[goal] & DONE) == 0) {
            while (newest[bucket] == 0) {
                bucket = (bucket + 1) & (BUCKETS - 1);
            }
            int cell = entries.getInt(newest[bucket]);
            newest[bucket] = entries.getInt(newest[bucket] + 1);
            waiting--;
            if ((steps[cell] & DONE) == 0) {
                expand(cell);
            }
        }
    }

    boolean reached(int cell) {
        return spent[cell] > 0;
    }

    boolean leftTheStart() {
        return expanded > 1;
    }

    List<Point> pathTo(int end) {
        List<Point> path = new ArrayList<>();
        for (int cell = end; cell != start; cell -= UP[steps[cell] % DONE] * width + ACROSS[steps[cell] % DONE]) {
            path.add(GridPlanner.centre(grid, cell));
        }
        path.add(GridPlanner.centre(grid, start));
        Collections.reverse(path);
        return path;
    }

    private void expand(int cell) {
        steps[cell] |= DONE;
        if (++expanded % BUCKETS == 0) {
            Progress.checkInterrupt();
            Limits.require(spent[cell], Integer.MAX_VALUE / 2, "units of route cost", "Plan on larger cells.");
        }
        int row = cell / width;
        int column = cell - row * width;
        int from = spent[cell];
        boolean east = column + 1 < width && step(column + 1, row, from, 0);
        boolean north = row + 1 < grid.height() && step(column, row + 1, from, 1);
        boolean west = column > 0 && step(column - 1, row, from, 2);
        boolean south = row > 0 && step(column, row - 1, from, 3);
        if (east && north) {
            step(column + 1, row + 1, from, 4);
        }
        if (north && west) {
            step(column - 1, row + 1, from, 5);
        }
        if (west && south) {
            step(column - 1, row - 1, from, 6);
        }
        if (south && east) {
            step(column + 1, row - 1, from, 7);
        }
    }

    /** Offers a cell if this is the cheapest way into it so far, and tells whether it is open. */
    private boolean step(int column, int row, int from, int step) {
        int weight = weights[grid.cost(column, row)];
        int cost = from + weight * (step < 4 ? STRAIGHT : DIAGONAL);
        int known = spent[row * width + column];
        if (weight > 0 && (known == 0 || cost < known)) {
            offer(column, row, cost, step);
        }
        return weight > 0;
    }

    private int offer(int column, int row, int cost, int step) {
        int across = Math.abs(column - goalColumn);
        int up = Math.abs(row - goalRow);
        int ahead = STRAIGHT * Math.max(across, up) + (DIAGONAL - STRAIGHT) * Math.min(across, up);
        int bucket = (cost + weights[0] * ahead) & (BUCKETS - 1);
        int cell = row * width + column;
        spent[cell] = cost;
        steps[cell] = (byte) step;
        entries.add(cell);
        entries.add(newest[bucket]);
        newest[bucket] = entries.size() - 2;
        waiting++;
        return bucket;
    }
}
