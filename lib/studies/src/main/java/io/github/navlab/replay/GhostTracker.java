package io.github.navlab.replay;

import io.github.navlab.geometry.Point;
import io.github.navlab.geometry.Vector3;
import io.github.navlab.replay.Reading.Sight;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Follows each marked cell of one run. After every update it holds the cell's marks against the new messages. A cell
 * that stays lethal when they have shown its object to be gone becomes part of a ghost.
 */
final class GhostTracker {
    /** A mark that goes within this many updates is no ghost. */
    private static final int GRACE_UPDATES = 2;
    /** One message alone may be noise. */
    private static final int FEWEST_LOOKS = 2;
    /** An object that shows again within this many seconds had not left: it is thin or dark, or a wall's edge. */
    private static final double FLICKER = 2;
    /** An object that is gone only for the recording's last moment, in seconds, cannot be told from a flicker. */
    private static final double LAST_MOMENT = 0.5;
    /** The cause of a ghost's cell is sought when it joins, and then once in this many updates. */
    private static final int DIAGNOSIS_INTERVAL = 5;
    /** A point this near to the range of a miss, in metres, is one. */
    private static final double MISS_MARGIN = 0.001;
    /** A level laser never sees the floor, however low it is mounted. */
    private static final double LOOKS_DOWN = 0.05;
    /** The robot's way is as wide as its footprint, and reaches this many metres ahead. */
    private static final double WAY_AHEAD = 3;

    /** A new message, with its time and the message before it on its topic. */
    record Look(Reading reading, Reading previous, double time) {}

    final GhostGroups groups;
    final FalseMarks falseMarks;
    final LostMarks lost;
    /** For each update, the lethal cells that sensors have marked. */
    final IntArrayList lethalCells = new IntArrayList();

    private final Run run;
    private final Causes causes;
    private final double halfWidth;
    private final Long2ObjectOpenHashMap<MarkedCell> byKey = new Long2ObjectOpenHashMap<>();
    private final List<MarkedCell> cells = new ArrayList<>();
    private @Nullable MarkedCell lastMarked;

    GhostTracker(Run run) {
        this.run = run;
        causes = new Causes(run);
        groups = new GhostGroups(run, causes);
        falseMarks = new FalseMarks(run);
        lost = new LostMarks(run);
        halfWidth = run.settings.footprint().stream()
                .mapToDouble(corner -> Math.abs(corner.y()))
                .max()
                .orElse(0);
        for (Feed feed : run.feeds) {
            feed.inlet.listen((time, x, y, level, xyz, at) -> marked(feed, time, cellAt(x, y), level, xyz, at));
        }
    }

    @Nullable
    MarkedCell cell(Point point) {
        return byKey.get(MarkedCell.key(run.probe.column(point.x()), run.probe.row(point.y())));
    }

    boolean hasGhostNear(MarkedCell cell) {
        int reach = (int) Math.max(1, Math.round(Reading.DEPTH_MARGIN / run.probe.resolution()));
        for (int up = -reach; up <= reach; up++) {
            for (int right = -reach; right <= reach; right++) {
                MarkedCell other = byKey.get(MarkedCell.key(cell.column + right, cell.row + up));
                if (other != null && other.ghost != null) {
                    return true;
                }
            }
        }
        return false;
    }

    void afterUpdate(List<Look> looks) {
        int lethal = 0;
        int kept = 0;
        for (int i = 0; i < cells.size(); i++) {
            MarkedCell cell = cells.get(i);
            boolean isLethal = run.probe.isLethal(cell.column, cell.row);
            lethal += isLethal ? 1 : 0;
            if (follow(cell, isLethal, looks)) {
                cells.set(kept++, cell);
            } else {
                byKey.remove(cell.key());
            }
        }
        cells.subList(kept, cells.size()).clear();
        lastMarked = null;
        lethalCells.add(lethal);
    }

    void afterSkippedUpdate() {
        lethalCells.add(lethalCells.isEmpty() ? 0 : lethalCells.topInt());
    }

    void finish() {
        for (MarkedCell cell : cells) {
            if (run.time() - cell.emptySince < LAST_MOMENT) {
                groups.withdraw(cell);
            }
            groups.leave(cell, run.time());
            lost.forgotten(cell);
        }
    }

    private MarkedCell cellAt(double x, double y) {
        int column = run.probe.column(x);
        int row = run.probe.row(y);
        if (lastMarked != null && lastMarked.column == column && lastMarked.row == row) {
            return lastMarked;
        }
        MarkedCell cell = byKey.get(MarkedCell.key(column, row));
        if (cell == null) {
            cell = new MarkedCell(column, row);
            byKey.put(cell.key(), cell);
            cells.add(cell);
        }
        lastMarked = cell;
        return cell;
    }

    private void marked(Feed feed, double time, MarkedCell cell, int level, float[] xyz, int offset) {
        Feed.Origin origin = feed.origin(time);
        float x = xyz[offset], y = xyz[offset + 1], z = xyz[offset + 2];
        Mark.Kind kind = kind(origin, x, y, z);
        int place = kind == Mark.Kind.OBJECT ? feed.body.note(origin, x, y, z) : -1;
        kind = place >= 0 && feed.body.known.get(place) ? Mark.Kind.BODY : kind;
        Mark mark = cell.marks;
        while (mark != null && !(mark.level == level && mark.kind == kind && mark.feed.equals(feed))) {
            mark = mark.next;
        }
        if (mark == null || time > mark.time()) {
            if (mark == null) {
                mark = new Mark(cell, feed, kind, level, origin);
                cell.marks = mark;
            }
            mark.renew(origin, xyz, offset);
            if (kind != Mark.Kind.MISS && time > cell.markedAt) {
                cell.markedAt = time;
                cell.isFresh = true;
                cell.nearBody = place >= 0 ? feed.body : null;
                cell.place = place;
            }
        } else if (time == mark.time()) {
            mark.extendTo(z);
        }
        mark.update = run.updates;
        feed.hasMarked = true;
    }

    private static Mark.Kind kind(Feed.Origin origin, float x, float y, float z) {
        Vector3 sensor = origin.sensor().position();
        if (!Double.isNaN(origin.missRange())) {
            double dx = x - sensor.x(), dy = y - sensor.y(), dz = z - sensor.z();
            if (Math.abs(Math.sqrt(dx * dx + dy * dy + dz * dz) - origin.missRange()) < MISS_MARGIN) {
                return Mark.Kind.MISS;
            }
        }
        return z < sensor.z() - LOOKS_DOWN && origin.floor().holds(x, y, z) ? Mark.Kind.FLOOR : Mark.Kind.OBJECT;
    }

    /** Tells whether the cell is still worth following. */
    private boolean follow(MarkedCell cell, boolean isLethal, List<Look> looks) {
        double now = run.time();
        boolean isFresh = cell.isFresh;
        cell.isFresh = false;
        if (isFresh) {
            occupied(cell, cell.markedAt);
        }
        boolean mayShowAgain = cell.ghost != null && awaitsFlicker(cell, cell.ghost, isLethal);
        if (!isLethal) {
            cell.lethalSince = Double.NaN;
        } else if (Double.isNaN(cell.lethalSince)) {
            cell.lethalSince = now;
        }
        boolean isKept = isLethal || mayShowAgain || cell.isRemembered();
        boolean isSettled = now - cell.emptySince > FLICKER && cell.looks >= FEWEST_LOOKS;
        if (!isFresh && !isSettled && (isKept || cell.missing != null)) {
            for (int i = 0; i < looks.size(); i++) {
                look(cell, looks.get(i));
            }
        }
        if (!isKept) {
            lost.forgotten(cell);
        } else if (isLethal && cell.looks >= FEWEST_LOOKS && !Double.isNaN(cell.emptySince)) {
            haunt(cell);
        } else if (isLethal && !falseMarks.note(cell)) {
            lost.note(cell, isFresh);
        }
        return isKept;
    }

    /** A ghost's cell that has been cleared leaves the ghost only once its object has stayed away for long enough. */
    private boolean awaitsFlicker(MarkedCell cell, GhostGroups.Membership member, boolean isLethal) {
        if (!isLethal && Double.isNaN(member.clearedAt)) {
            member.clearedAt = run.time();
        }
        boolean waits = !isLethal && run.time() - cell.emptySince <= FLICKER;
        if (!waits && !Double.isNaN(member.clearedAt)) {
            groups.leave(cell, run.time());
        }
        return waits;
    }

    private void look(MarkedCell cell, Look look) {
        if (look.time <= cell.markedAt) {
            return;
        }
        boolean anyGone = false;
        for (Mark mark = cell.marks; mark != null; mark = mark.next) {
            Sight sight = mark.kind == Mark.Kind.OBJECT ? look.reading.look(mark, look.previous) : Sight.NOTHING;
            if (sight == Sight.GONE) {
                mark.goneAt = mark.isGone() ? mark.goneAt : look.time;
            } else if (sight == Sight.THERE && look.time - mark.goneAt <= FLICKER) {
                mark.goneAt = Double.NaN;
                if (!cell.isEmpty() || (cell.ghost != null && !Double.isNaN(cell.ghost.clearedAt))) {
                    occupied(cell, look.time);
                }
            } else if (sight == Sight.THERE && cell.looks == 0) {
                lost.seenNearby(cell);
            }
            anyGone |= sight == Sight.GONE || mark.kind == Mark.Kind.MISS;
        }
        if (anyGone) {
            cell.looks++;
            if (Double.isNaN(cell.emptySince) && cell.isEmpty()) {
                cell.emptySince = look.time;
            }
        }
    }

    /** Something is in the cell at this time. */
    private void occupied(MarkedCell cell, double time) {
        if (time - cell.emptySince > FLICKER) {
            groups.leave(cell, time);
        } else {
            groups.withdraw(cell);
        }
        if (cell.looks == 0) {
            lost.markedAgain(cell);
        }
        cell.missing = null;
        cell.emptySince = Double.NaN;
        cell.looks = 0;
    }

    /** The cell is lethal with nothing there. */
    private void haunt(MarkedCell cell) {
        cell.missing = null;
        boolean joins = cell.ghost == null;
        if (joins && run.time() - cell.ghostSince() < GRACE_UPDATES * run.period - Run.TICK) {
            return;
        }
        GhostGroups.Membership member = cell.ghost == null ? groups.join(cell) : cell.ghost;
        member.markedAt = cell.lastMarkTime();
        if (joins || Math.floorMod(run.updates + cell.column, DIAGNOSIS_INTERVAL) == 0) {
            member.vote(causes.of(cell.decisiveMark(), cell.emptySince));
        }
        if (!member.wasInTheWay) {
            Point centre = run.probe.centre(cell.column, cell.row);
            Vector3 local = run.toRobot.apply(new Vector3(centre.x(), centre.y(), 0));
            member.wasInTheWay = local.x() >= 0 && local.x() <= WAY_AHEAD && Math.abs(local.y()) <= halfWidth;
        }
    }
}
