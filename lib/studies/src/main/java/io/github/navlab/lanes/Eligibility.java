package io.github.navlab.lanes;

import io.github.navlab.geometry.Point;
import io.github.navlab.geometry.Segment;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.List;

/**
 * What geometry alone admits. A lane is eligible when 0 ≤ u ≤ 1 and its line is at most the lane distance away; a
 * waypoint, when it is at most the waypoint distance away. Merge radii and closures play no part, and a lane of length
 * zero is never eligible. This is not what Open-RMF selects.
 */
public final class Eligibility {
    private final List<Lane> lanes;
    private final List<Waypoint> waypoints;

    Eligibility(NavLevel level, Point position, MergeSettings settings) {
        lanes = level.lanesNear(new Segment(position, position), settings.laneDistance()).stream()
                .filter(lane -> Lane.RULE.isEligible(lane.segment(), position, settings.laneDistance()))
                .toList();
        IntArrayList near = new IntArrayList();
        level.search(position.x(), position.y(), settings.waypointDistance(), near);
        waypoints = near.intStream()
                .filter(level::isWaypoint)
                .sorted()
                .mapToObj(level::waypoint)
                .filter(waypoint -> Lane.RULE.isEligible(waypoint.position(), position, settings.waypointDistance()))
                .toList();
    }

    /** The least lane distance at which the lane is eligible; infinite if there is none. */
    static double threshold(Lane lane, Point position) {
        return Lane.RULE.threshold(lane.segment(), position);
    }

    /** In index order. */
    public List<Lane> lanes() {
        return lanes;
    }

    /** In index order. */
    public List<Waypoint> waypoints() {
        return waypoints;
    }

    @Override
    public String toString() {
        return "Eligible lanes: " + Words.list(lanes) + ". Eligible waypoints: " + Words.list(waypoints) + ".";
    }
}
