package io.github.navlab.lanes;

import io.github.navlab.core.LaneRule;
import io.github.navlab.geometry.Point;
import io.github.navlab.geometry.Segment;
import io.github.navlab.io.InputException;

/** A one-way centreline without width, with the index that Open-RMF gives it. A two-way corridor is two lanes. */
public final class Lane {
    /** The one arithmetic of this package, so that no two facts about a pose on a limit can contradict each other. */
    static final LaneRule RULE = LaneRule.OPEN_RMF;

    private final int index;
    private final Waypoint entry;
    private final Waypoint exit;
    private final double length;
    private final double unitX;
    private final double unitY;

    Lane(int index, Waypoint entry, Waypoint exit) {
        this.index = index;
        this.entry = entry;
        this.exit = exit;
        length = entry.distanceTo(exit.x, exit.y);
        unitX = (exit.x - entry.x) / length;
        unitY = (exit.y - entry.y) / length;
    }

    public int index() {
        return index;
    }

    public Waypoint entry() {
        return entry;
    }

    public Waypoint exit() {
        return exit;
    }

    /** In metres, seen from above: the lanes of a lift have length zero. */
    public double length() {
        return length;
    }

    public Segment segment() {
        return new Segment(entry.position(), exit.position());
    }

    /**
     * Where a point lies relative to this lane.
     *
     * @throws InputException if the lane has length zero
     */
    public LaneProjection project(Point point) {
        if (length == 0) {
            throw new InputException("Both ends of " + this + " are at " + entry.position()
                    + ", so there is no line to project onto. Use the distance to its entry.");
        }
        return new LaneProjection(this, point);
    }

    /** Lanes that share a waypoint, such as the two directions of a corridor, are never an ambiguity. */
    boolean sharesWaypointWith(Lane other) {
        return touches(other.entry) || touches(other.exit);
    }

    boolean touches(Waypoint waypoint) {
        return entry.index() == waypoint.index() || exit.index() == waypoint.index();
    }

    /**
     * Metres from the entry to the point's foot; NaN at length zero, which fails all tests. This and {@link #across} are
     * {@link #RULE} with the unit vector kept, for logs of millions of poses.
     */
    double along(double x, double y) {
        return (x - entry.x) * unitX + (y - entry.y) * unitY;
    }

    double across(double x, double y) {
        double along = along(x, y);
        double dx = x - entry.x - along * unitX;
        double dy = y - entry.y - along * unitY;
        return Math.sqrt(dx * dx + dy * dy);
    }

    boolean isBeside(double x, double y) {
        double along = along(x, y);
        return along >= 0 && along <= length;
    }

    double distanceToEnds(double x, double y) {
        return Math.min(entry.distanceTo(x, y), exit.distanceTo(x, y));
    }

    double distanceTo(double x, double y) {
        return isBeside(x, y) ? across(x, y) : distanceToEnds(x, y);
    }

    Point direction() {
        return new Point(unitX, unitY);
    }

    @Override
    public String toString() {
        return "lane " + index + " (" + entry.label() + " → " + exit.label() + ")";
    }
}
