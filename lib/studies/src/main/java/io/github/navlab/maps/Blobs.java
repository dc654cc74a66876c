package io.github.navlab.maps;

import io.github.navlab.io.Progress;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.BitSet;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;

/** Groups of cells that touch by an edge or a corner. A cell is its index, row by row. */
final class Blobs {
    private Blobs() {}

    /** Hands over each group of member cells, in one list that is used again for the next. */
    static void forEach(OccupancyMap grid, IntPredicate member, Consumer<IntList> action) {
        BitSet seen = new BitSet(grid.cells.length);
        IntArrayList blob = new IntArrayList();
        IntConsumer visit = cell -> {
            if (member.test(cell) && !seen.get(cell)) {
                seen.set(cell);
                blob.add(cell);
            }
        };
        for (int first = 0; first < grid.cells.length; first++) {
            visit.accept(first);
            for (int next = 0; next < blob.size(); next++) {
                around(grid, blob.getInt(next), visit);
            }
            if (!blob.isEmpty()) {
                Progress.checkInterrupt();
                action.accept(blob);
                blob.clear();
            }
        }
    }

    /** Visits a cell and those of its eight neighbours that are on the grid. */
    static void around(OccupancyMap grid, int cell, IntConsumer visit) {
        int column = cell % grid.width();
        int row = cell / grid.width();
        for (int j = Math.max(0, row - 1); j <= Math.min(grid.height() - 1, row + 1); j++) {
            for (int i = Math.max(0, column - 1); i <= Math.min(grid.width() - 1, column + 1); i++) {
                visit.accept(j * grid.width() + i);
            }
        }
    }
}
