package io.github.navlab.replay;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A cell that a layer remembers, and what the sensors have shown of it since. Times are seconds from the start. */
final class MarkedCell {
    /** Points of one cell that one sensor saw together, give or take this many seconds, are of one object. */
    private static final double SAME_OBJECT = 1;

    final int column;
    final int row;

    @Nullable
    Mark marks;

    /** The time of the newest message that marked something real here. */
    double markedAt = Double.NEGATIVE_INFINITY;
    /** Whether that message is new since the last update. */
    boolean isFresh;
    /** The update since which it has been lethal; NaN if it is not. */
    double lethalSince = Double.NaN;
    /** Since when everything that was marked here has been seen to be gone; NaN if it has not. */
    double emptySince = Double.NaN;
    /** How many messages since the last mark have shown a marked point to be gone. */
    int looks;

    /** The source and the place in the robot's frame of the newest mark, if that is near the robot. */
    @Nullable
    BodyFinder nearBody;

    int place;

    /** Its present time as part of a ghost. */
    GhostGroups.@Nullable Membership ghost;

    /** For each rival run, how that has lacked this cell since the object was last seen. */
    LostMarks.Lack @Nullable [] missing;

    MarkedCell(int column, int row) {
        this.column = column;
        this.row = row;
    }

    static long key(int column, int row) {
        return ((long) column << Integer.SIZE) | Integer.toUnsignedLong(row);
    }

    long key() {
        return key(column, row);
    }

    /** Since when it has been a lethal cell with nothing there; NaN if it is not. */
    double ghostSince() {
        return Math.max(emptySince, lethalSince);
    }

    boolean has(Mark.Kind kind) {
        for (Mark mark = marks; mark != null; mark = mark.next) {
            if (mark.kind == kind) {
                return true;
            }
        }
        return false;
    }

    /** Whether one source saw an object here for this many seconds, up to its last look. */
    boolean hasStoodFor(double seconds) {
        for (Mark mark = marks; mark != null; mark = mark.next) {
            if (mark.kind == Mark.Kind.OBJECT && !mark.isGone() && mark.time() - mark.cameAt >= seconds) {
                return true;
            }
        }
        return false;
    }

    boolean isRemembered() {
        for (Mark mark = marks; mark != null; mark = mark.next) {
            if (mark.isRemembered()) {
                return true;
            }
        }
        return false;
    }

    /** The time of the newest message that marked it, even with the end of a miss. */
    double lastMarkTime() {
        double time = markedAt;
        for (Mark mark = marks; mark != null; mark = mark.next) {
            time = Math.max(time, mark.time());
        }
        return time;
    }

    /** The mark that keeps it lethal: the one that was made last, of those that a layer remembers or else of all. */
    Mark decisiveMark() {
        Mark best = Objects.requireNonNull(marks);
        boolean bestCounts = false;
        for (Mark mark = best; mark != null; mark = mark.next) {
            boolean counts = mark.isRemembered();
            // An old message that is still buffered marks later than a newer one that has been replaced.
            boolean isLater = mark.update == best.update ? mark.time() > best.time() : mark.update > best.update;
            // Of one message's marks, the highest is the hardest to clear: the beams through it may never meet the
            // floor.
            isLater |= mark.update == best.update && mark.time() == best.time() && mark.level > best.level;
            if (counts == bestCounts ? isLater : counts) {
                best = mark;
                bestCounts = counts;
            }
        }
        return best;
    }

    /** Whether each mark that a layer still remembers is gone, or is part of an object that is gone. */
    boolean isEmpty() {
        for (Mark mark = marks; mark != null; mark = mark.next) {
            if (!mark.isGone() && !leftWithAnother(mark) && mark.isRemembered()) {
                return false;
            }
        }
        return true;
    }

    private boolean leftWithAnother(Mark mark) {
        for (Mark other = marks; other != null; other = other.next) {
            if (mark.time() < other.goneAt
                    && mark.time() >= other.cameAt - SAME_OBJECT
                    && mark.time() <= other.time() + SAME_OBJECT
                    && other.feed.topic.equals(mark.feed.topic)) {
                return true;
            }
        }
        return false;
    }
}
