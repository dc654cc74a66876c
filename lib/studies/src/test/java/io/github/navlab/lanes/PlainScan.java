package io.github.navlab.lanes;

import io.github.navlab.geometry.Point;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;

/** {@code compute_plan_starts} and the causes as their definitions read: every lane, and no index. */
final class PlainScan {
    private PlainScan() {}

    static List<PlanStart> starts(NavLevel level, Point at, MergeSettings settings) {
        for (Waypoint waypoint : level.waypoints()) {
            if (waypoint.position().distanceTo(at) < waypoint.mergeRadius().orElse(settings.waypointDistance())) {
                return List.of(new PlanStart(waypoint.index(), OptionalInt.empty(), false));
            }
        }
        Set<PlanStart> starts = new LinkedHashSet<>();
        for (Lane lane : level.lanes()) {
            double entryReach = lane.entry().mergeRadius().orElse(settings.laneDistance());
            double exitReach = lane.exit().mergeRadius().orElse(settings.laneDistance());
            double toEntry = lane.entry().position().distanceTo(at);
            double toExit = lane.exit().position().distanceTo(at);
            double along = lane.along(at.x(), at.y());
            boolean bothRadii = lane.entry().hasRadius() && lane.exit().hasRadius();
            if (lane.length() < settings.minLaneLength()) {
                addIf(starts, Math.min(toEntry, toExit) < Math.max(entryReach, exitReach), PlanStart.along(lane));
            } else if (along < 0) {
                addIf(starts, toEntry < entryReach, PlanStart.near(lane.entry()));
            } else if (along > lane.length()) {
                addIf(starts, toExit < exitReach, PlanStart.near(lane.exit()));
            } else {
                addIf(
                        starts,
                        lane.across(at.x(), at.y())
                                < (bothRadii ? Math.max(entryReach, exitReach) : settings.laneDistance()),
                        PlanStart.along(lane));
            }
        }
        return List.copyOf(starts);
    }

    static PoseCause cause(NavLevel level, Point at, MergeSettings settings) {
        if (starts(level, at, settings).stream().anyMatch(start -> !start.hasLocation())) {
            return PoseCause.ON_WAYPOINT;
        }
        List<Lane> beside = level.lanes().stream()
                .filter(lane -> lane.isBeside(at.x(), at.y()))
                .toList();
        List<Lane> eligible = beside.stream()
                .filter(lane -> lane.across(at.x(), at.y()) < settings.laneDistance())
                .toList();
        List<Lane> open =
                eligible.stream().filter(lane -> !settings.isClosed(lane)).toList();
        if (eligible.isEmpty()) {
            double nearest = level.lanes().stream()
                    .mapToDouble(lane -> lane.segment().distanceTo(at))
                    .min()
                    .orElseThrow();
            return beside.stream().anyMatch(lane -> lane.across(at.x(), at.y()) < nearest + 1e-13)
                    ? PoseCause.LATERAL_OFFSET
                    : PoseCause.BEYOND_ENDPOINT;
        }
        boolean apart = open.stream().anyMatch(one -> open.stream().anyMatch(other -> !one.sharesWaypointWith(other)));
        return open.isEmpty() ? PoseCause.CLOSED_LANE : apart ? PoseCause.AMBIGUOUS : PoseCause.ON_LANE;
    }

    private static void addIf(Set<PlanStart> starts, boolean matches, PlanStart start) {
        if (matches) {
            starts.add(start);
        }
    }
}
