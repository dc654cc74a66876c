package io.github.navlab.replay;

import io.github.navlab.costmap.CostmapProbe;
import io.github.navlab.geometry.Point;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.util.ArrayList;
import java.util.List;

/**
 * Counts the marks of one run that its rivals, which run beside it with other settings, lack. What was lacking counts
 * as real once a sensor sees the object, as unseen if none looks there again, and not at all if the object is gone.
 */
final class LostMarks {
    /** Different cells, and the updates for which each was lacking, added up. */
    private static final class Tally {
        final LongOpenHashSet cells = new LongOpenHashSet();
        long updates;
    }

    private record Rival(CostmapProbe probe, Tally real, Tally unseen) {}

    private final Run run;
    private final List<Rival> rivals = new ArrayList<>();

    LostMarks(Run run) {
        this.run = run;
    }

    void addRival(Run rival) {
        rivals.add(new Rival(rival.probe, new Tally(), new Tally()));
    }

    /** What the rival that was added as number {@code index} has lost. */
    MarksLost of(int index) {
        Rival rival = rivals.get(index);
        return new MarksLost(
                rival.real.cells.size(),
                rival.real.updates * run.period,
                rival.unseen.cells.size(),
                rival.unseen.updates * run.period);
    }

    /** Notes a lethal cell that is no ghost, and whether a sensor sees its object now. */
    void note(MarkedCell cell, boolean isSeen) {
        for (int r = 0; r < rivals.size(); r++) {
            if (!isLethalNear(rivals.get(r).probe, run.probe.centre(cell.column, cell.row))) {
                cell.missing = cell.missing == null ? new int[rivals.size()] : cell.missing;
                cell.missing[r]++;
            }
        }
        if (isSeen) {
            confirmed(cell);
        }
    }

    void confirmed(MarkedCell cell) {
        settle(cell, true);
    }

    void forgotten(MarkedCell cell) {
        if (cell.looks == 0 && cell.has(Mark.Kind.OBJECT)) {
            settle(cell, false);
        }
    }

    private void settle(MarkedCell cell, boolean isReal) {
        for (int r = 0; cell.missing != null && r < rivals.size(); r++) {
            if (cell.missing[r] > 0) {
                Tally tally = isReal ? rivals.get(r).real : rivals.get(r).unseen;
                tally.cells.add(cell.key());
                tally.updates += cell.missing[r];
            }
        }
        cell.missing = null;
    }

    /** A wall that is drawn one cell thinner is not lost. */
    private static boolean isLethalNear(CostmapProbe probe, Point centre) {
        int column = probe.column(centre.x());
        int row = probe.row(centre.y());
        boolean found = probe.isLethal(column, row);
        for (int n = 0; n < 9 && !found; n++) {
            found = probe.isLethal(column + n % 3 - 1, row + n / 3 - 1);
        }
        return found;
    }
}
