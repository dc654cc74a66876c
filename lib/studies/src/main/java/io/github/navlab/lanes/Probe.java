package io.github.navlab.lanes;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Measures one position after another, reusing its buffers. One look gives the cause and both ends of a sweep. */
final class Probe {
    /** Metres. Searching this much further lets a robot's next poses reuse what was found. */
    private static final double MARGIN = 0.5;

    private final IntArrayList near = new IntArrayList();
    private final @Nullable NavLevel level;
    private final MergeSettings settings;
    private final double horizon;
    private double searchedX = Double.NaN;
    private double searchedY = Double.NaN;
    private final List<Lane> beside = new ArrayList<>();
    private final DoubleArrayList distances = new DoubleArrayList();

    /** {@code compute_plan_starts} gives a start off closed lanes at lane distances above this one. */
    double placedAbove;

    /** The cause is {@code ambiguous} at lane distances above this one. */
    double ambiguousAbove;

    /** Thresholds beyond {@code horizon}, which is at least the lane distance, come out as infinite. */
    Probe(@Nullable NavLevel level, MergeSettings settings, double horizon) {
        this.level = level;
        this.settings = settings;
        this.horizon = horizon;
    }

    PoseCause measure(double x, double y) {
        placedAbove = StartRule.NEVER;
        ambiguousAbove = StartRule.NEVER;
        if (level == null) {
            return PoseCause.UNKNOWN_MAP;
        }
        if (!(Math.abs(x - searchedX) < MARGIN && Math.abs(y - searchedY) < MARGIN)) {
            level.search(x, y, Math.max(horizon, settings.waypointDistance()) + MARGIN, near);
            searchedX = x;
            searchedY = y;
        }
        beside.clear();
        distances.clear();
        boolean anyEligible = false;
        boolean openEligible = false;
        for (int i = 0; i < near.size(); i++) {
            int item = near.getInt(i);
            if (level.isWaypoint(item)) {
                Waypoint waypoint = level.waypoint(item);
                if (waypoint.distanceTo(x, y) < waypoint.radiusOr(settings.waypointDistance())) {
                    placedAbove = StartRule.ALWAYS;
                    ambiguousAbove = StartRule.NEVER;
                    return PoseCause.ON_WAYPOINT;
                }
                continue;
            }
            Lane lane = level.lane(item);
            boolean open = !settings.isClosed(lane);
            double threshold = StartRule.threshold(lane, x, y, settings);
            if (threshold < placedAbove
                    && threshold <= horizon
                    && (open || StartRule.endPassed(lane, x, y, settings) != null)) {
                placedAbove = threshold;
            }
            if (lane.isBeside(x, y)) {
                double distance = lane.across(x, y);
                anyEligible |= distance < settings.laneDistance();
                if (open && distance <= horizon) {
                    openEligible |= distance < settings.laneDistance();
                    pairUp(lane, distance);
                }
            }
        }
        if (anyEligible) {
            return !openEligible
                    ? PoseCause.CLOSED_LANE
                    : ambiguousAbove < settings.laneDistance() ? PoseCause.AMBIGUOUS : PoseCause.ON_LANE;
        }
        Lane nearest = level.nearestLane(x, y, StartRule.NEVER);
        return nearest != null && nearest.isBeside(x, y) ? PoseCause.LATERAL_OFFSET : PoseCause.BEYOND_ENDPOINT;
    }

    private void pairUp(Lane lane, double distance) {
        if (distance < ambiguousAbove) {
            for (int i = 0; i < beside.size(); i++) {
                if (distances.getDouble(i) < ambiguousAbove && !lane.sharesWaypointWith(beside.get(i))) {
                    ambiguousAbove = Math.max(distance, distances.getDouble(i));
                }
            }
            beside.add(lane);
            distances.add(distance);
        }
    }
}
