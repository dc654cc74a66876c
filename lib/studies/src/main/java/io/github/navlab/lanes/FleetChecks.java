package io.github.navlab.lanes;

import io.github.navlab.io.Text;
import io.github.navlab.lanes.GraphFinding.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The checks of a {@link GraphAudit} that ask whether a fleet adapter can run on the graph with its config. */
final class FleetChecks {
    private final NavGraph graph;
    private final FleetConfig.Content fleet;
    private final List<GraphFinding> findings = new ArrayList<>();

    private FleetChecks(NavGraph graph, FleetConfig.Content fleet) {
        this.graph = graph;
        this.fleet = fleet;
    }

    static List<GraphFinding> of(NavGraph graph, FleetConfig fleet) {
        FleetChecks checks = new FleetChecks(graph, fleet.content);
        fleet.warnings().forEach(message -> checks.findings.add(problem(Kind.UNREAD_SETTING, "", message)));
        checks.checkStrictLanes();
        checks.checkTransforms();
        // A graph that is made in memory has no way to mark a charger, and the MiR Fleet adapter adds its own.
        if (!graph.inputs().isEmpty() && fleet.content.adapter() != FleetConfig.Adapter.MIR_FLEET) {
            checks.checkChargers();
        }
        return checks.findings;
    }

    private void checkStrictLanes() {
        for (FleetConfig.StrictLane strict : fleet.strictLanes()) {
            Optional<String> unknown = Stream.of(strict.from(), strict.to())
                    .filter(name -> graph.findWaypoint(name).isEmpty())
                    .findFirst();
            if (unknown.isPresent()) {
                findings.add(located(
                                Kind.UNREAD_SETTING,
                                strict.line(),
                                "the adapter refuses this config, because " + noWaypoint(unknown.get())
                                        + " Correct this strict lane, or remove it.")
                        .stoppingTheAdapter());
            } else if (strict.in(graph, fleet.fleet().waypointDistance()).isEmpty()) {
                findings.add(located(
                        Kind.UNREAD_SETTING,
                        strict.line(),
                        "no lane leads from " + Text.quote(strict.from()) + " to " + Text.quote(strict.to())
                                + ". A strict lane names the two ends of one lane, in its direction."));
            }
        }
    }

    private void checkTransforms() {
        Set<String> levels = fleet.transforms().keySet();
        levels.stream()
                .filter(level -> !level.equals(FleetConfig.EVERY_LEVEL)
                        && graph.findLevel(level).isEmpty())
                .forEach(level -> findings.add(problem(
                        Kind.BAD_TRANSFORM, "", "A transform is never used, since " + graph.noSuchLevel(level))));
        for (NavLevel level : graph.levels()) {
            if (!levels.isEmpty() && !levels.contains(level.name()) && !levels.contains(FleetConfig.EVERY_LEVEL)) {
                findings.add(
                        problem(
                                Kind.BAD_TRANSFORM,
                                level.name(),
                                "Level " + Text.quote(level.name())
                                        + " has no transform, and another level has one. Open-RMF then adds no robot on this level, and uses positions there as they come."));
            }
        }
        for (ReferenceFit fit : fleet.references()) {
            fit.problem()
                    .ifPresent(problem -> findings.add(
                            problem(Kind.BAD_TRANSFORM, fit.level(), problem.fault() + " " + problem.advice())));
        }
    }

    /** To add a robot, Open-RMF plans from its start to each {@code is_charger} waypoint, and throws if no plan is found. */
    private void checkChargers() {
        List<Waypoint> cutOff = new Reachability(graph).withoutWayToCharger();
        if (cutOff.size() == graph.waypoints().size()) {
            findings.add(problem(
                            Kind.NO_CHARGER,
                            "",
                            "No waypoint of the graph is a charger, so the adapter ends when it adds a robot. Set is_charger on a waypoint that has a lane.")
                    .stoppingTheAdapter());
        } else if (!cutOff.isEmpty()) {
            findings.add(GraphFinding.problem(
                    Kind.NO_CHARGER,
                    cutOff.get(0).level(),
                    cutOff.get(0).position(),
                    "no charger can be reached from " + Text.count(cutOff.size(), "waypoint") + " ("
                            + Words.list(Reachability.names(cutOff).toList())
                            + "). The adapter ends if it adds a robot there. Add a lane or a charger."));
        }
        fleet.robots().forEach((name, robot) -> {
            if (!robot.charger().isEmpty()
                    && graph.findWaypoint(robot.charger()).isEmpty()) {
                findings.add(located(
                        Kind.NO_CHARGER,
                        robot.line(),
                        "the adapter will not add robot " + Text.quote(name) + ", because "
                                + noWaypoint(robot.charger())
                                + " Correct its charger's name, or draw a lane to the charger."));
            }
        });
    }

    private String noWaypoint(String name) {
        return "the graph has no waypoint " + Words.configName(name) + "."
                + Text.nearMiss(name, graph.waypointNames())
                        .map(near -> " Did you mean " + Text.quote(near) + "?")
                        .orElse("");
    }

    private GraphFinding located(Kind kind, int line, String message) {
        return problem(kind, "", fleet.located(line, message));
    }

    private static GraphFinding problem(Kind kind, String level, String message) {
        return GraphFinding.problem(kind, level, null, message);
    }
}
