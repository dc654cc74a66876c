package io.github.navlab.navigation;

import io.github.navlab.io.Progress;
import it.unimi.dsi.fastutil.ints.IntArrayFIFOQueue;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.BitSet;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Spreads from seed cells through open ones, edge to edge, which reaches exactly what the planner can. A cell is its
 * index, row by row. Running it again costs only as much as it reaches, however large the grid.
 */
final class Flood {
    private final int width;
    /** Each cell's place in {@link #cells}, plus one; 0 if not reached. */
    private final int[] places;

    private final IntArrayList cells = new IntArrayList();
    private final IntArrayList steps = new IntArrayList();
    private final IntArrayList seeds = new IntArrayList();

    Flood(int width, int height) {
        this.width = width;
        places = new int[width * height];
    }

    /** Only which cells are reached, at a bit each, for a flood that may cover a whole map. */
    static BitSet reach(int width, int height, IntStream from, IntPredicate open) {
        BitSet reached = new BitSet();
        IntArrayFIFOQueue front = new IntArrayFIFOQueue();
        IntConsumer visit = cell -> {
            if (!reached.get(cell) && open.test(cell)) {
                reached.set(cell);
                front.enqueue(cell);
            }
        };
        from.forEach(visit);
        while (!front.isEmpty()) {
            Progress.checkInterrupt();
            beside(front.dequeueInt(), width, width * height, visit);
        }
        return reached;
    }

    private static void beside(int cell, int width, int cells, IntConsumer visit) {
        if (cell % width > 0) {
            visit.accept(cell - 1);
        }
        if (cell % width < width - 1) {
            visit.accept(cell + 1);
        }
        if (cell >= width) {
            visit.accept(cell - width);
        }
        if (cell + width < cells) {
            visit.accept(cell + width);
        }
    }

    /** Forgets the last run, and goes at most {@code mostSteps} from the open cells among {@code from}. */
    Flood run(IntList from, IntPredicate open, int mostSteps) {
        Progress.checkInterrupt();
        cells.forEach(cell -> places[cell] = 0);
        cells.clear();
        steps.clear();
        seeds.clear();
        for (int seed = 0; seed < from.size(); seed++) {
            visit(from.getInt(seed), open, 0, seed);
        }
        for (int next = 0; next < cells.size() && steps.getInt(next) < mostSteps; next++) {
            int cell = cells.getInt(next);
            int step = steps.getInt(next) + 1;
            int seed = seeds.getInt(next);
            beside(cell, width, places.length, other -> visit(other, open, step, seed));
        }
        return this;
    }

    boolean reached(int cell) {
        return places[cell] > 0;
    }

    /** The reached cells, nearest to a seed first. */
    IntList cells() {
        return cells;
    }

    /** How many steps a reached cell lies from its nearest seed. */
    int steps(int cell) {
        return steps.getInt(places[cell] - 1);
    }

    /** The place of a reached cell's nearest seed, in the list of seeds. */
    int seed(int cell) {
        return seeds.getInt(places[cell] - 1);
    }

    private void visit(int cell, IntPredicate open, int step, int seed) {
        if (places[cell] == 0 && open.test(cell)) {
            cells.add(cell);
            steps.add(step);
            seeds.add(seed);
            places[cell] = cells.size();
        }
    }
}
