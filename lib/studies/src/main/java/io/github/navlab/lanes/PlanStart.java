package io.github.navlab.lanes;

import java.util.OptionalInt;

/**
 * One way for Open-RMF to start a plan, in its own indices.
 *
 * @param waypoint the first waypoint that the robot goes to
 * @param lane the lane that it is taken to be on, if any
 * @param hasLocation whether the robot's own position is kept; if not, it is taken to stand exactly on the waypoint
 */
public record PlanStart(int waypoint, OptionalInt lane, boolean hasLocation) {
    static PlanStart along(Lane lane) {
        return new PlanStart(lane.exit().index(), OptionalInt.of(lane.index()), true);
    }

    static PlanStart near(Waypoint waypoint) {
        return new PlanStart(waypoint.index(), OptionalInt.empty(), true);
    }

    @Override
    public String toString() {
        return (hasLocation ? "to" : "at") + " waypoint " + waypoint
                + (lane.isPresent() ? " along lane " + lane.getAsInt() : hasLocation ? " with no lane" : "");
    }
}
