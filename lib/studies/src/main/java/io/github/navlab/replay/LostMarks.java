package io.github.navlab.replay;

import io.github.navlab.costmap.CostmapProbe;
import io.github.navlab.geometry.Point;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.Function;

/**
 * Counts the marks of one run that its rivals, which run beside it with other settings, lack. What was lacking counts
 * as real once a sensor sees the object, as unseen if none looks there again, and not at all if the object is gone.
 * An unseen object that had been standing counts as real while the robot is near it.
 */
final class LostMarks {
    /** An obstacle within this many metres of the robot's centre may be hit soon. */
    private static final double NEAR = 1.5;

    /** An object that was seen in one cell for this many seconds is no passer-by, and is taken to be there still. */
    private static final double STANDING = 1.5;

    /** The updates for which a cell was lacking, those of them near the robot, and its least distance from the robot. */
    static class Lack {
        long updates;
        long nearUpdates;
        double nearest = Double.POSITIVE_INFINITY;

        /** Whether no lethal cell was within a sensor's margin of depth either, at some update. */
        boolean wasAlone;

        /** Whether a cell beside it was seen to be empty, as when beams show only a part of an object to be gone. */
        boolean wasBesideGhost;
    }

    /** The same for many cells together. */
    private static final class Tally extends Lack {
        /** For each cell, the most updates for which it was lacking near the robot in one go. */
        final Long2LongOpenHashMap nearByCell = new Long2LongOpenHashMap();

        void add(MarkedCell cell, long counted, Lack lack) {
            nearByCell.mergeLong(cell.key(), lack.nearUpdates, Math::max);
            updates += counted;
            nearUpdates += lack.nearUpdates;
            nearest = Math.min(nearest, lack.nearest);
        }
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
                rival.real.nearByCell.size(),
                rival.real.updates * run.period,
                rival.unseen.nearByCell.size(),
                rival.unseen.updates * run.period,
                rival.real.nearUpdates * run.period,
                (int) rival.real
                        .nearByCell
                        .values()
                        .longStream()
                        .filter(updates -> updates * run.period > MarksLost.LASTING)
                        .count(),
                rival.real.nearByCell.isEmpty() ? OptionalDouble.empty() : OptionalDouble.of(rival.real.nearest));
    }

    /** Notes a lethal cell that is no ghost, and whether a new message has marked it. */
    void note(MarkedCell cell, boolean isMarked) {
        for (int r = 0; r < rivals.size(); r++) {
            Point centre = run.probe.centre(cell.column, cell.row);
            CostmapProbe probe = rivals.get(r).probe;
            // A thinner wall is not lost.
            if (!isLethalWithin(probe.resolution(), probe, centre)) {
                cell.missing = cell.missing == null ? new Lack[rivals.size()] : cell.missing;
                Lack lack = cell.missing[r] == null ? new Lack() : cell.missing[r];
                cell.missing[r] = lack;
                double distance = centre.distanceTo(run.robot.position());
                lack.updates++;
                lack.nearUpdates += distance <= NEAR ? 1 : 0;
                lack.nearest = Math.min(lack.nearest, distance);
                lack.wasBesideGhost = lack.wasBesideGhost || (distance <= NEAR && run.tracker.hasGhostNear(cell));
                lack.wasAlone = lack.wasAlone || !isLethalWithin(Reading.DEPTH_MARGIN, probe, centre);
            }
        }
        if (isMarked) {
            markedAgain(cell);
        }
    }

    void markedAgain(MarkedCell cell) {
        settle(cell, Rival::real, true);
    }

    /** A return lay near the mark. So it also does for the trail just behind a walker, which is no loss. */
    void seenNearby(MarkedCell cell) {
        settle(cell, Rival::real, false);
    }

    void forgotten(MarkedCell cell) {
        if (cell.looks == 0 && cell.has(Mark.Kind.OBJECT)) {
            if (cell.hasStoodFor(STANDING)) {
                settleNearPartAsReal(cell);
            }
            settle(cell, Rival::unseen, false);
        }
    }

    /** Such as a low box that the robot drives round. Far from the robot, forgetting it is what a decay is for. */
    private void settleNearPartAsReal(MarkedCell cell) {
        for (int r = 0; cell.missing != null && r < rivals.size(); r++) {
            Lack lack = cell.missing[r];
            if (lack != null && lack.wasAlone && !lack.wasBesideGhost && lack.nearUpdates > 0) {
                rivals.get(r).real.add(cell, lack.nearUpdates, lack);
                cell.missing[r] = null;
            }
        }
    }

    private void settle(MarkedCell cell, Function<Rival, Tally> kind, boolean isCertain) {
        for (int r = 0; cell.missing != null && r < rivals.size(); r++) {
            Lack lack = cell.missing[r];
            if (lack != null && (isCertain || lack.wasAlone)) {
                kind.apply(rivals.get(r)).add(cell, lack.updates, lack);
            }
        }
        cell.missing = null;
    }

    private static boolean isLethalWithin(double metres, CostmapProbe probe, Point centre) {
        int column = probe.column(centre.x());
        int row = probe.row(centre.y());
        int reach = (int) Math.max(1, Math.round(metres / probe.resolution()));
        boolean found = probe.isLethal(column, row);
        for (int up = -reach; up <= reach && !found; up++) {
            for (int right = -reach; right <= reach && !found; right++) {
                found = probe.isLethal(column + right, row + up);
            }
        }
        return found;
    }
}
