package io.github.navlab.cli;

import io.github.navlab.io.InputException;
import io.github.navlab.io.Text;
import io.github.navlab.lanes.FleetConfig;
import io.github.navlab.lanes.MergeSettings;
import io.github.navlab.lanes.NavGraph;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that settle a fleet's merge distances and lanes: its config, one of its robots, and overrides. */
final class FleetFlags {
    @Option(
            names = "--fleet",
            paramLabel = "CONFIG",
            description = "Take distances, strict lanes and transforms from a fleet config.")
    @Nullable
    Path fleetFile;

    @Option(
            names = "--robot",
            paramLabel = "NAME",
            description = "Use this robot's settings; of a log, keep only this robot or fleet.")
    String robot = "";

    @Option(
            names = "--waypoint-distance",
            paramLabel = "M",
            description = "max_merge_waypoint_distance (default: the fleet's, else 0.001).")
    @Nullable
    Double waypointDistance;

    @Option(
            names = "--lane-distance",
            paramLabel = "M",
            description = "max_merge_lane_distance (default: the fleet's, else 0.3).")
    @Nullable
    Double laneDistance;

    @Option(
            names = "--min-lane-length",
            paramLabel = "M",
            description = "min_lane_length (default: the fleet's, else 1e-8).")
    @Nullable
    Double minLaneLength;

    @Option(names = "--closed-lanes", paramLabel = "2,3", description = "Closed lanes, by Open-RMF's indices.")
    List<String> closed = new ArrayList<>();

    @Option(names = "--strict-lanes", paramLabel = "2,3", description = "Strict lanes, in place of the fleet's.")
    List<String> strict = new ArrayList<>();

    FleetConfig fleet() {
        return (fleetFile == null ? FleetConfig.defaults() : FleetConfig.read(fleetFile))
                .withSettings(this::overridden);
    }

    /** The fleet as if every robot were the chosen one. */
    FleetConfig asRobot(FleetConfig fleet, NavGraph graph) {
        MergeSettings own = ownSettings(fleet, graph);
        return fleet.withSettings(ignored -> own);
    }

    private MergeSettings ownSettings(FleetConfig fleet, NavGraph graph) {
        if (!robot.isEmpty()
                && fleet.robots().stream()
                        .noneMatch(name -> robot.equals(name) || robot.equals(fleet.name() + "/" + name))) {
            throw new InputException(
                    fleetFile == null
                            ? "--robot chooses a robot's settings here. Add --fleet CONFIG."
                            : "The fleet has no robot " + Text.quote(robot) + ". "
                                    + Text.choices(robot, fleet.robots(), "robots"));
        }
        return fleet.settings(graph, robot);
    }

    private MergeSettings overridden(MergeSettings fleet) {
        return (strict.isEmpty() ? fleet : fleet.withStrictLanes(Typed.indices(strict)))
                .withWaypointDistance(Objects.requireNonNullElse(waypointDistance, fleet.waypointDistance()))
                .withLaneDistance(Objects.requireNonNullElse(laneDistance, fleet.laneDistance()))
                .withMinLaneLength(Objects.requireNonNullElse(minLaneLength, fleet.minLaneLength()))
                .withClosedLanes(Typed.indices(closed));
    }
}
