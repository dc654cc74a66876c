package io.github.navlab.lanes;

import org.jspecify.annotations.Nullable;

/** The test that {@code compute_plan_starts} puts to one lane, solved for the lane distance so that sweeps are exact. */
final class StartRule {
    static final double ALWAYS = Double.NEGATIVE_INFINITY;
    static final double NEVER = Double.POSITIVE_INFINITY;

    private StartRule() {}

    /** The lane gives a start at every lane distance above this one. */
    static double threshold(Lane lane, double x, double y, MergeSettings settings) {
        Waypoint entry = lane.entry();
        Waypoint exit = lane.exit();
        boolean bothRadii = entry.hasRadius() && exit.hasRadius();
        if (lane.length() < settings.minLaneLength()) {
            double distance = lane.distanceToEnds(x, y);
            return distance < Math.max(entry.radiusOr(0), exit.radiusOr(0)) ? ALWAYS : bothRadii ? NEVER : distance;
        }
        Waypoint end = endPassed(lane, x, y, settings);
        if (end != null) {
            double distance = end.distanceTo(x, y);
            return !end.hasRadius() ? distance : distance < end.radiusOr(0) ? ALWAYS : NEVER;
        }
        if (lane.length() == 0) {
            return NEVER;
        }
        double distance = lane.across(x, y);
        return !bothRadii ? distance : distance < Math.max(entry.radiusOr(0), exit.radiusOr(0)) ? ALWAYS : NEVER;
    }

    /** The end that the point lies beyond, which makes the start laneless; null if the start would be on the lane. */
    static @Nullable Waypoint endPassed(Lane lane, double x, double y, MergeSettings settings) {
        if (lane.length() < settings.minLaneLength()) {
            return null;
        }
        double along = lane.along(x, y);
        return along < 0 ? lane.entry() : along > lane.length() ? lane.exit() : null;
    }
}
