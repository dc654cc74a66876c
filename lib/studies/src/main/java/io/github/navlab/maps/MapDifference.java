package io.github.navlab.maps;

import io.github.navlab.geometry.Point;
import io.github.navlab.io.InputException;
import io.github.navlab.io.Text;
import io.github.navlab.result.Result;
import io.github.navlab.result.Summary;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/**
 * Where two versions of a map differ. They are compared place by place, not pixel by pixel, so they may differ in size,
 * origin and resolution: cells are then those of the finer map, extended to cover both, and beyond its edge a map is
 * unknown.
 */
public final class MapDifference extends Result {
    private static final int LISTED = 10;
    /** In cells; keeps rounding noise from adding a row to the common grid. */
    private static final double SLACK = 1e-3;

    private final OccupancyMap older;
    private final OccupancyMap newer;
    private final OccupancyMap before;
    private final OccupancyMap after;
    private final List<MapChange> changes = new ArrayList<>();

    private MapDifference(OccupancyMap older, OccupancyMap newer) {
        this.older = older;
        this.newer = newer;
        boolean sameGrid = older.frame.equals(newer.frame);
        before = sameGrid ? older : onCommonGrid(older);
        after = sameGrid ? newer : onCommonGrid(newer);
        Blobs.forEach(
                after,
                cell -> before.cells[cell] != after.cells[cell],
                blob -> changes.add(new MapChange(before, after, blob)));
        changes.sort(Comparator.comparingInt(MapChange::cells).reversed());
    }

    /**
     * Compares an earlier version with a later one.
     *
     * @throws InputException if the maps have no place in common
     */
    public static MapDifference of(OccupancyMap before, OccupancyMap after) {
        if (!before.overlaps(after)) {
            throw new InputException("The maps have no place in common: one covers " + before.extent() + ", the other "
                    + after.extent() + ". Check their origins.");
        }
        return new MapDifference(before, after);
    }

    /** The earlier map, on the grid of the comparison. */
    public OccupancyMap before() {
        return before;
    }

    /** The later map, on the grid of the comparison. */
    public OccupancyMap after() {
        return after;
    }

    /** Whether the fingerprints are equal. A wider unknown margin makes another version with no changed cell. */
    public boolean sameVersion() {
        return older.fingerprint().equals(newer.fingerprint());
    }

    /** The patches that differ, largest first. */
    public List<MapChange> changes() {
        return List.copyOf(changes);
    }

    /** Cells whose occupancy differs in any way. */
    public int changedCells() {
        return changes.stream().mapToInt(MapChange::cells).sum();
    }

    /** Cells that became occupied. */
    public int addedCells() {
        return changes.stream().mapToInt(MapChange::addedCells).sum();
    }

    /** Cells that are no longer occupied. */
    public int removedCells() {
        return changes.stream().mapToInt(MapChange::removedCells).sum();
    }

    @Override
    public List<Path> inputs() {
        return inputsOf(older, newer);
    }

    @Override
    public Summary summary() {
        if (sameVersion()) {
            return new Summary("The maps are the same version, " + newer.fingerprint() + ".");
        }
        Summary summary = new Summary(
                        changes.isEmpty()
                                ? "The maps agree at every place, but their grids differ, so their versions differ."
                                : "The maps differ in " + Text.count(changedCells(), "cell") + ", at "
                                        + Text.count(changes.size(), "place") + ".")
                .row("versions", older.fingerprint() + " to " + newer.fingerprint())
                .row("newly occupied", Text.count(addedCells(), "cell"))
                .row("no longer occupied", Text.count(removedCells(), "cell"))
                .row("otherwise changed", Text.count(changedCells() - addedCells() - removedCells(), "cell"));
        if (!older.frame.equals(newer.frame)) {
            summary.line("The grid changed from " + grid(older) + " to " + grid(newer) + ".");
            if (older.width() == newer.width() && Arrays.equals(older.cells, newer.cells)) {
                summary.line("The images hold the same cells: only the YAML's origin or resolution differs.");
            }
        }
        if (!changes.isEmpty()) {
            summary.line(changes.size() > LISTED ? "The " + LISTED + " largest changes:" : "The changes:");
            summary.row("place", "size (m)", "cells", "newly occupied", "no longer occupied");
        }
        for (MapChange change : changes.subList(0, Math.min(LISTED, changes.size()))) {
            Point size = change.upperRight().minus(change.lowerLeft());
            String extent = Text.measured(size.x()) + " by " + Text.measured(size.y());
            summary.row(
                    Text.position(change.centre().x(), change.centre().y()),
                    extent,
                    change.cells(),
                    change.addedCells(),
                    change.removedCells());
        }
        return summary;
    }

    private static String grid(OccupancyMap map) {
        return Text.format(
                        "%d by %d cells of %s m at %s",
                        map.width(),
                        map.height(),
                        Text.number(map.resolution()),
                        Text.position(map.origin().x(), map.origin().y()))
                + (map.yaw() == 0 ? "" : " with yaw " + Text.number(map.yaw()));
    }

    private OccupancyMap onCommonGrid(OccupancyMap map) {
        OccupancyMap fine = older.resolution() < newer.resolution() ? older : newer;
        OccupancyMap other = older.resolution() < newer.resolution() ? newer : older;
        double cell = fine.resolution();
        Point below = fine.origin().minus(other.origin());
        Point above = other.upperRight().minus(fine.upperRight());
        double left = margin(below.x() / cell);
        double bottom = margin(below.y() / cell);
        Point origin = fine.origin().minus(new Point(left, bottom).times(cell));
        return OccupancyMap.of(
                (int) (left + fine.width() + margin(above.x() / cell)),
                (int) (bottom + fine.height() + margin(above.y() / cell)),
                cell,
                origin,
                // Just off centre, so that grids half a cell apart round the same way everywhere.
                (i, j) -> map.occupancy(
                        map.column(origin.x() + (i + 0.5 + SLACK) * cell),
                        map.row(origin.y() + (j + 0.5 + SLACK) * cell)));
    }

    private static double margin(double cells) {
        return Math.max(0, Math.ceil(cells - SLACK));
    }
}
