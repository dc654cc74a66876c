package io.github.navlab.lanes;

import io.github.navlab.core.LaneRule;
import io.github.navlab.geometry.Point;
import io.github.navlab.io.Text;

/** A point measured against one lane of non-zero length, in Open-RMF's arithmetic. Distances are in metres. */
public final class LaneProjection {
    private final Lane lane;
    private final Point point;
    private final LaneRule.Projection projection;

    LaneProjection(Lane lane, Point point) {
        this.lane = lane;
        this.point = point;
        projection = Lane.RULE.project(lane.segment(), point);
    }

    public Lane lane() {
        return lane;
    }

    /** The projection factor u: 0 at the entry, 1 at the exit, and never clamped. */
    public double factor() {
        return projection.factor();
    }

    /** Whether 0 ≤ u ≤ 1. */
    public boolean isInside() {
        return projection.isInside();
    }

    /** The perpendicular distance to the endless line through the lane. */
    public double distanceToLine() {
        return projection.distanceToLine();
    }

    /** The distance to the lane as a segment, ends included. */
    public double distance() {
        return lane.distanceTo(point.x(), point.y());
    }

    @Override
    public String toString() {
        return lane + ": u = " + Text.number(factor()) + ", " + Words.metres(distanceToLine()) + " from its line";
    }
}
