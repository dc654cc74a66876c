package io.github.navlab.lanes;

import io.github.navlab.geometry.Point;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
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
    private Lane[] beside = new Lane[8];
    private double[] distances = new double[8];
    private int besideCount;

    /** {@code compute_plan_starts} gives a start off closed lanes at lane distances above this one. */
    double placedAbove;

    /** The lane that gives that start; null on a waypoint, or if there is none. */
    @Nullable
    Lane placedBy;

    /** The cause is {@code ambiguous} at lane distances above this one. */
    double ambiguousAbove;

    /** The nearest eligible lane, or with none the nearest lane; null on a waypoint, or on a level without lanes. */
    @Nullable
    Lane nearest;

    /** Metres to that lane. */
    double distance;

    /** Thresholds beyond {@code horizon}, which is at least the lane distance, come out as infinite. */
    Probe(@Nullable NavLevel level, MergeSettings settings, double horizon) {
        this.level = level;
        this.settings = settings;
        this.horizon = horizon;
    }

    PoseCause measure(double x, double y) {
        placedAbove = StartRule.NEVER;
        ambiguousAbove = StartRule.NEVER;
        placedBy = null;
        nearest = null;
        distance = settings.laneDistance();
        if (level == null) {
            return PoseCause.UNKNOWN_MAP;
        }
        if (!(Math.abs(x - searchedX) < MARGIN && Math.abs(y - searchedY) < MARGIN)) {
            level.search(x, y, Math.max(horizon, settings.waypointDistance()) + MARGIN, near);
            searchedX = x;
            searchedY = y;
        }
        besideCount = 0;
        boolean openEligible = false;
        for (int i = 0; i < near.size(); i++) {
            int item = near.getInt(i);
            if (!level.isWaypoint(item)) {
                openEligible |= measure(level.lane(item), x, y);
            } else if (level.waypoint(item).distanceTo(x, y)
                    < level.waypoint(item).radiusOr(settings.waypointDistance())) {
                placedAbove = StartRule.ALWAYS;
                ambiguousAbove = StartRule.NEVER;
                placedBy = null;
                nearest = null;
                distance = 0;
                return PoseCause.ON_WAYPOINT;
            }
        }
        if (nearest != null) {
            return !openEligible
                    ? PoseCause.CLOSED_LANE
                    : ambiguousAbove < settings.laneDistance() ? PoseCause.AMBIGUOUS : PoseCause.ON_LANE;
        }
        Lane lane = level.nearestLane(x, y, StartRule.NEVER);
        nearest = lane;
        distance = lane == null ? StartRule.NEVER : lane.distanceTo(x, y);
        return lane != null && lane.isBeside(x, y) ? PoseCause.LATERAL_OFFSET : PoseCause.BEYOND_ENDPOINT;
    }

    /** Returns whether the lane is open and eligible. */
    private boolean measure(Lane lane, double x, double y) {
        boolean open = !settings.isClosed(lane);
        double threshold = StartRule.threshold(lane, x, y, settings);
        if (threshold < placedAbove
                && threshold <= horizon
                && (open || StartRule.endPassed(lane, x, y, settings) != null)) {
            placedAbove = threshold;
            placedBy = lane;
        }
        if (!lane.isBeside(x, y)) {
            return false;
        }
        double across = lane.across(x, y);
        if (across < distance) {
            distance = across;
            nearest = lane;
        }
        if (open && across <= horizon && across < ambiguousAbove) {
            pairUp(lane, across);
        }
        return open && across < settings.laneDistance();
    }

    private void pairUp(Lane lane, double across) {
        for (int i = 0; i < besideCount; i++) {
            if (distances[i] < ambiguousAbove && !lane.sharesWaypointWith(beside[i])) {
                ambiguousAbove = Math.max(across, distances[i]);
            }
        }
        if (besideCount == beside.length) {
            beside = Arrays.copyOf(beside, 2 * besideCount);
            distances = Arrays.copyOf(distances, 2 * besideCount);
        }
        beside[besideCount] = lane;
        distances[besideCount++] = across;
    }

    /** Whether a wall lies between the position last measured and its lane. */
    boolean isAcrossWall(Point position) {
        return level != null && nearest != null && level.plan().separates(position, nearest, distance);
    }
}
