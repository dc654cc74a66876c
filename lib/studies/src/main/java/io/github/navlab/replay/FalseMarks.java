package io.github.navlab.replay;

import io.github.navlab.costmap.Block;
import io.github.navlab.geometry.Point;
import io.github.navlab.io.Text;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Adds up the lethal cells of one run that hold only the floor or the robot itself. */
final class FalseMarks {
    /** Fewer cells of floor may be no more than the foot of a wall. */
    private static final int FEWEST_FLOOR_CELLS = 10;

    private record Key(Feed feed, Mark.Kind kind) {}

    private static final class Tally {
        final LongOpenHashSet cells = new LongOpenHashSet();
        final Point first;
        long updates;
        double highest = Double.NEGATIVE_INFINITY;
        double farthest;

        Tally(Point first) {
            this.first = first;
        }
    }

    private final Run run;
    private final Map<Key, Tally> tallies = new LinkedHashMap<>();

    FalseMarks(Run run) {
        this.run = run;
    }

    /** Notes a lethal cell, and tells whether it is a false mark. */
    boolean note(MarkedCell cell) {
        if (cell.nearBody != null) {
            cell.nearBody.noteLethal(cell.place);
        }
        Mark falseMark = null;
        for (Mark mark = cell.marks; mark != null; mark = mark.next) {
            if (mark.kind == Mark.Kind.FLOOR || mark.kind == Mark.Kind.BODY) {
                falseMark = mark;
            } else if (!mark.isGone()) {
                return false;
            }
        }
        if (falseMark == null) {
            return false;
        }
        Tally tally = tallies.computeIfAbsent(
                new Key(falseMark.feed, falseMark.kind), key -> new Tally(run.probe.centre(cell.column, cell.row)));
        tally.cells.add(cell.key());
        tally.updates++;
        tally.highest = Math.max(tally.highest, falseMark.point().z());
        tally.farthest = Math.max(tally.farthest, falseMark.range());
        return true;
    }

    /** Worst first. */
    List<FalseMark> list() {
        return tallies.keySet().stream()
                .map(key -> falseMark(key, Objects.requireNonNull(tallies.get(key))))
                .filter(mark -> mark.kind() == FalseMark.Kind.BODY || mark.cells() >= FEWEST_FLOOR_CELLS)
                .sorted(Comparator.comparingDouble(FalseMark::cellSeconds).reversed())
                .toList();
    }

    private FalseMark falseMark(Key key, Tally tally) {
        Block source = key.feed.keys;
        boolean isFloor = key.kind == Mark.Kind.FLOOR;
        String explanation = isFloor
                ? Text.format(
                        "%s marks the floor, in %s. The floor's points reach a height of %s m, and %s.",
                        Text.quote(source.name()),
                        Text.count(tally.cells.size(), "cell"),
                        Text.coordinate(tally.highest),
                        SettingText.stated(source, "min_obstacle_height"))
                : Text.format(
                        "%s marks the robot's own body, in %s. These points move with the robot, up to %s m from the"
                                + " sensor.",
                        Text.quote(source.name()),
                        Text.count(tally.cells.size(), "cell"),
                        Text.atLeast(tally.farthest));
        return new FalseMark(
                isFloor ? FalseMark.Kind.FLOOR : FalseMark.Kind.BODY,
                source.layer(),
                source.name(),
                tally.first,
                tally.cells.size(),
                tally.updates * run.period,
                isFloor ? tally.highest : tally.farthest,
                explanation);
    }
}
