package io.github.navlab.maps;

import static io.github.navlab.maps.OccupancyMap.OCCUPIED;

import io.github.navlab.geometry.Point;
import io.github.navlab.io.Text;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.IntSummaryStatistics;

/** One patch of touching cells in which two versions of a map differ. Places are in metres. */
public final class MapChange {
    private final Point lowerLeft;
    private final Point upperRight;
    private final int cells;
    private int added;
    private int removed;

    /** Both maps are on one grid. */
    MapChange(OccupancyMap before, OccupancyMap after, IntList blob) {
        IntSummaryStatistics columns = new IntSummaryStatistics();
        IntSummaryStatistics rows = new IntSummaryStatistics();
        blob.forEach(cell -> {
            columns.accept(cell % after.width());
            rows.accept(cell / after.width());
            added += after.cells[cell] == OCCUPIED ? 1 : 0;
            removed += before.cells[cell] == OCCUPIED ? 1 : 0;
        });
        Point half = new Point(0.5, 0.5).times(after.resolution());
        lowerLeft = after.centre(columns.getMin(), rows.getMin()).minus(half);
        upperRight = after.centre(columns.getMax(), rows.getMax()).plus(half);
        cells = blob.size();
    }

    /** A corner of the box round the patch. */
    public Point lowerLeft() {
        return lowerLeft;
    }

    public Point upperRight() {
        return upperRight;
    }

    /** The middle of the box round the patch. */
    public Point centre() {
        return lowerLeft.plus(upperRight).times(0.5);
    }

    public int cells() {
        return cells;
    }

    /** Cells that became occupied. */
    public int addedCells() {
        return added;
    }

    /** Cells that are no longer occupied. */
    public int removedCells() {
        return removed;
    }

    @Override
    public String toString() {
        return Text.count(cells, "changed cell") + " around " + Text.position(centre().x(), centre().y());
    }
}
